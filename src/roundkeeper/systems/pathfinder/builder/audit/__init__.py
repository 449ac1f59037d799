"""Working a printed stat block's numbers out again."""
