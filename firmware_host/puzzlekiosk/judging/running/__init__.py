"""Runs someone's Python, and stops it. It knows nothing of puzzles, and is no sandbox."""
