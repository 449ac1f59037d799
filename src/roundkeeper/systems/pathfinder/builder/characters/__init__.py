"""Building a character from choices, and working a stat block out again."""
