"""A creature's numbers today, derived from its printed values and all that is laid on it."""
