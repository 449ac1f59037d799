"""Readers and writers of text that people bring."""
