"""Grappling and swallowing."""
