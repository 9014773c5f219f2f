"""Errors of the driver layer. Their messages name the cause and the cure."""

NO_PI_LIBRARIES = (
    "the Raspberry Pi's libraries are not installed; on a Pi, install puzzlekiosk with its extra, [pi]; "
    "on any other computer, `puzzlekiosk sim` runs the simulator"
)


class DeviceError(Exception):
    """A device could not be started, or has failed for good."""


class LayoutError(ValueError):
    """Panels, a colour order or a current limit that cannot work."""
