"""Real devices. Each imports its library only when it is opened."""
