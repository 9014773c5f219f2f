"""What `puzzlekiosk bench` measures. Each module gives its figures as pairs of a name and a value."""
