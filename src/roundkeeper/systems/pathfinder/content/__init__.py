"""The books' figures, as validated data."""
