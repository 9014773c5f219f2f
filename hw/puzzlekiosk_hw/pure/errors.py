"""Errors of the driver layer. Their messages name the cause and the cure."""


class DeviceError(Exception):
    """A device could not be started, or has failed for good."""


class LayoutError(ValueError):
    """Panels, a colour order or a current limit that cannot work."""
