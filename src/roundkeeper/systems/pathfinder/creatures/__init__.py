"""One kind of creature: printed values plus typed modifiers."""
