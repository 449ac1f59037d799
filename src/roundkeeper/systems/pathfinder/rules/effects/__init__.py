"""Laying effects on a creature, and the saves and checks that it rolls."""
