"""The trials of a solver and of an estimate for the sliding puzzle."""
