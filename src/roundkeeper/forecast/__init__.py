"""Bots play one fight many times through the real rules, and the outcomes are counted."""
