import queue
import threading

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlekiosk_hw.devices import paced
from puzzlekiosk_hw.devices.paced import PacedDisplay
from puzzlekiosk_hw.pure.errors import DeviceError
from puzzlekiosk_hw.pure.panels import PanelMap
from puzzlekiosk_hw.pure.wire import WireFormat
from support.flash_checker import assert_within_limits
from support.waiting import wait_until

WIRE_FORMAT = WireFormat(PanelMap(8, 8), "GRB", 25)


def grey(level):
    return bytes([level]) * len(WIRE_FORMAT.blank)


class HeldLink:
    """Each send waits to be told its outcome: None, or an error."""

    def __init__(self):
        self.sent, self.outcomes, self.closed = [], queue.Queue(), False

    def send(self, wire):
        self.sent.append(wire)
        if error := self.outcomes.get():
            raise error

    def close(self):
        self.closed = True

    def release(self, *outcomes):
        for outcome in (*outcomes, *[None] * 1000):
            self.outcomes.put(outcome)


def test_a_busy_link_gets_the_newest_frame_and_no_backlog():
    link = HeldLink()
    display = PacedDisplay(WIRE_FORMAT, link, [].append)
    wait_until(lambda: link.sent)
    for level in range(1, 50):
        display.show(grey(level))
    link.release()
    wait_until(lambda: len(link.sent) > 1)
    display.close()
    assert set(link.sent) == {grey(0), grey(49)}
    assert link.sent[-1] == grey(0)
    assert link.closed


def test_a_failing_link_is_tried_again_and_reported_once(monkeypatch):
    monkeypatch.setattr(paced, "FIRST_RETRY_SECONDS", 0.001)
    link, faults = HeldLink(), []
    link.release(*[DeviceError("unplugged")] * 5)
    display = PacedDisplay(WIRE_FORMAT, link, faults.append)
    display.show(grey(9))
    wait_until(lambda: grey(9) in link.sent[5:])
    display.close()
    assert [fault.message for fault in faults] == ["unplugged"]


class LateLink:
    """A link and a clock. Each frame arrives after a delay of its own, and by then a new one is waiting."""

    def __init__(self, seed):
        self.random = np.random.default_rng(seed)
        self.time_ms, self.arrivals = 0, []
        self.display = None
        self.enough = threading.Event()

    def now_ms(self):
        self.time_ms += int(self.random.integers(40))
        if self.display:
            self.display.show(grey(self.random.choice([0, 5, 12, 63])))
        return self.time_ms

    def send(self, wire):
        wait_until(lambda: self.display)
        self.time_ms += int(self.random.choice([0, 0, 0, 30, 400]))
        self.arrivals.append((self.time_ms, wire))
        if sum(any(wire) for _, wire in self.arrivals) > 50:
            self.enough.set()

    def close(self):
        pass


@settings(max_examples=20)
@given(st.integers(0, 2**32))
def test_the_flash_rule_holds_for_frames_that_are_dropped_or_late_and_for_the_last_blank(seed):
    link = LateLink(seed)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(paced, "_now_ms", link.now_ms)
        patch.setattr(paced, "_FLASH_RETRY_SECONDS", 0)
        patch.setattr(paced, "RESEND_SECONDS", 0)
        link.display = PacedDisplay(WIRE_FORMAT, link, [].append)
        assert link.enough.wait(60)
        link.display.close()
    assert link.arrivals[-1][1] == grey(0)
    assert_within_limits(*zip(*link.arrivals, strict=True), 8, 8)
