"""Scenarios, random playouts and shrinking."""
