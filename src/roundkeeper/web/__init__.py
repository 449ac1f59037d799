"""The GM screen and the HTTP API."""
