"""Reading and writing users' files, whatever game they are for."""
