"""The Cypher System, as one table's house rules have it."""
