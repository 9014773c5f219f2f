"""From raw edges to presses: no bounce, no auto-repeat, and a stuck button is set aside."""

from dataclasses import dataclass

from puzzlekiosk.kiosk.context import Context
from puzzlekiosk.kiosk.effects import Fault
from puzzlekiosk_hw.pure.protocols import Button, ButtonChanged


@dataclass
class Switch:
    down: bool
    changed_ms: int
    stuck: bool = False


class Buttons:
    """Each source has switches of its own, so a stuck button in the cabinet still works from a page."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._switches: dict[tuple[str, Button], Switch] = {}

    def change(self, edge: ButtonChanged, now_ms: int) -> bool:
        """Whether this edge is a press. The first edge counts, so debouncing delays nothing."""
        key = edge.source, edge.button
        last = self._switches.get(key)
        if last and last.down == edge.down:
            return False
        self._switches[key] = Switch(edge.down, now_ms)
        if edge.down and edge.at_power_up:
            self._set_aside(key, "was held at power-up")
            return False
        settled = last is None or now_ms - last.changed_ms >= self._context.options.debounce_ms
        return edge.down and settled

    def tap(self, source: str, button: Button) -> bool:
        """Whether a whole press and release counts: not if the button was down already."""
        last = self._switches.pop((source, button), None)
        return last is None or not last.down

    def forget(self, source: str) -> None:
        self._switches = {key: switch for key, switch in self._switches.items() if key[0] != source}

    def down(self) -> list[tuple[str, Button]]:
        return [key for key, switch in self._switches.items() if switch.down]

    def stuck(self) -> set[Button]:
        return {button for (_, button), switch in self._switches.items() if switch.stuck}

    def due_ms(self) -> int | None:
        held = (switch for switch in self._switches.values() if switch.down and not switch.stuck)
        return min((switch.changed_ms + self._context.options.stuck_ms for switch in held), default=None)

    def wake(self, now_ms: int) -> None:
        stuck_ms = self._context.options.stuck_ms
        for key, switch in self._switches.items():
            if switch.down and not switch.stuck and now_ms >= switch.changed_ms + stuck_ms:
                self._set_aside(key, f"has been held for {stuck_ms / 1000:g} s")

    def _set_aside(self, key: tuple[str, Button], reason: str) -> None:
        source, button = key
        self._switches[key].stuck = True
        self._context.emit(Fault(f"button {button} ({source}) {reason}, and is ignored until it is released"))
