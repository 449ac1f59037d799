"""The procedure of a fight."""
