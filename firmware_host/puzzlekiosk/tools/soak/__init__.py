"""Days of seeded visitors and faults for the real kiosk, on the virtual clock."""
