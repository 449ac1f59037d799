"""Where campaigns meet the three games: their list, their creatures and characters, and what holds those."""
