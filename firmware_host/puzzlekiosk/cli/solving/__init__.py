"""What `solve` and `check` share, and the work behind `solve`."""
