"""What the party earns: experience, coins and things found."""
