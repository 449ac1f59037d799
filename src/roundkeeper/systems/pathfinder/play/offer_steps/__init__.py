"""What each offered action still needs, with the legal choices for it."""
