"""Colours, letters and shapes for a matrix of LEDs."""
