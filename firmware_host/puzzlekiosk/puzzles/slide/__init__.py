"""The sliding puzzle, of 9 or 16 cells."""
