"""What the GM and the screens ask of Pathfinder: set-up, rulings, rewards, menus, views and the digest."""
