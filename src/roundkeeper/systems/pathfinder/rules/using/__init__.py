"""Playing an ability's record: its cost, its use, its triggers and its aura."""
