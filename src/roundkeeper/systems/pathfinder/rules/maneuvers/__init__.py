"""What is done in place of an attack."""
