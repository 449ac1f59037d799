"""What every game shares: commands and their language, events, the table and house rules."""
