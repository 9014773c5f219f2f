"""The driver layer of puzzlekiosk. It knows nothing of puzzles, and exports nothing to other programs."""
