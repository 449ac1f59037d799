"""Damage, healing and afflictions."""
