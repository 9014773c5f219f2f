"""Patterns in shortest solutions, as a table, CSV or a plot."""
