"""The procedure of the game, by chapter."""
