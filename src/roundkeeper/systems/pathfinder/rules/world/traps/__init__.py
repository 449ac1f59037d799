"""Traps. (Core, Environment: Traps)"""
