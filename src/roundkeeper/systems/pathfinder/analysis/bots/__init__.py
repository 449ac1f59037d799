"""Bots that fight through the real rules. They only choose: every result comes from a rule function."""
