"""What a spell, an ability or a hazard does to those whom it reaches."""
