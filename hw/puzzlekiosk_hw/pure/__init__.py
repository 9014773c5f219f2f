"""From a frame to the bytes on the wire, and what a device is. No clock, file, thread or device."""
