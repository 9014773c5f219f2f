"""The devices of puzzlekiosk with no hardware. It exports nothing to other programs."""
