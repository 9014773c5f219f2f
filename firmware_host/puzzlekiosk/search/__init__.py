"""Shortest sliding-puzzle solutions: the C core, its tables on disk, and the choice of method."""
