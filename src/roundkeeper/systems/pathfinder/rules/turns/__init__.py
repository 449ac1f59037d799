"""Initiative, turns and the passing of time."""
