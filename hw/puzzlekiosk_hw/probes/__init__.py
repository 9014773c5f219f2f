"""Facts about the computer, read from its files. Nothing here changes anything or opens a device."""
