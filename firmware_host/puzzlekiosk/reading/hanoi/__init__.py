"""Positions and moves of the Tower of Hanoi, as people write them."""
