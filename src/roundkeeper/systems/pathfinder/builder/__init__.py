"""Making a creature's printed values: from a character's choices, by a template, or again for an audit."""
