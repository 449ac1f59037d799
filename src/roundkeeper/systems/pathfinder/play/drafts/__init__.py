"""What a player does to their own character: the GM's terms for it, and bringing it to the table."""
