"""Holding, drawing, loading and breaking things."""
