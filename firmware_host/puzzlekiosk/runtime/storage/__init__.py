"""What a kiosk keeps in its state folder: counts, faults, preferences, recordings and good settings."""
