"""What runs the kiosk in time: the frame loop, child processes, settings and storage."""
