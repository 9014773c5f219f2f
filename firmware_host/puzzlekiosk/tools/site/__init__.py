"""The static site: fetching its runtime, writing it, and serving it to a room."""
