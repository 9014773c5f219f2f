"""The commands: the only place that picks devices and wires the parts together."""
