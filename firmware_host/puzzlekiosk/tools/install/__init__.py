"""Makes the kiosk a service. The whole change is worked out and shown before any of it is made."""
