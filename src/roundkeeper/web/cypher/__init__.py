"""The Cypher house rules on the GM screen."""
