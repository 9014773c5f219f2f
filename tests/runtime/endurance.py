"""The real `run` on a faked Pi 4, under load from buttons, the serial port and pages that come and go.

    python tests/runtime/endurance.py [MINUTES]

It prints what the processes hold in attract and then each minute, and fails if that grows.
The solver process is killed every other minute.
"""

import json
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil
from websockets.sync.client import connect

sys.path.insert(0, str(Path(__file__).parents[1]))
from puzzlekiosk.tools.soak.visitors import PUPILS_LINES
from support.fake_pi import FakePi
from support.live import Service

BUTTON_PINS = (5, 6, 16, 26, 17, 27)
MOST_ATTRACT_MIB = 100
MOST_GROWTH_MIB = 1


def is_led_process(process):
    return "led_child" in " ".join(process.cmdline())


def measure(label, kiosk):
    """The kiosk with its LED process, but without the solver's."""
    processes = [kiosk, *filter(is_led_process, kiosk.children())]
    sizes = [process.memory_info().rss / 2**20 for process in processes]
    held = sum(sizes), kiosk.num_threads(), kiosk.num_fds(), len(kiosk.children())
    parts = " + ".join(f"{size:.1f}" for size in sizes)
    print(
        "{:>10}: {} = {:.1f} MiB, {} threads, {} files, {} children".format(label, parts, *held), flush=True
    )
    return held


def load(service, pi, address, random):
    """About a second of it. The faked pins keep every edge in the process, so they get only one press."""
    pin = random.choice(BUTTON_PINS)
    pi.press(pin)
    with connect(address, max_queue=None) as page:
        for _ in range(20):
            assert service.terminal.ask(random.choice(PUPILS_LINES))
            page.send(json.dumps({"type": "line", "text": random.choice(PUPILS_LINES)}))
            time.sleep(0.05)
    pi.release(pin)


def main(minutes):
    with TemporaryDirectory() as name, Service(Path(name), pi := FakePi(name)) as service:
        process = service.start()
        time.sleep(30)
        attract_mib = measure("attract", psutil.Process(process.pid))[0]
        process.terminate()
        process.wait()

        service.configure(rest="[page]\nenabled = true")
        kiosk, random, samples = psutil.Process(service.start().pid), Random(1), []
        address = service.log.read_text().split()[0].replace("http", "ws") + "/socket"
        for minute in range(1, minutes + 1):
            if minute % 2 == 0:
                next(child for child in kiosk.children() if not is_led_process(child)).kill()
            end_s = time.monotonic() + 59
            while time.monotonic() < end_s:
                load(service, pi, address, random)
            for line in ("press staff", "home"):  # a save, and then attract
                service.terminal.ask(line)
            time.sleep(1)
            samples.append(measure(f"minute {minute}", kiosk))
        print(f"log: {service.log.stat().st_size} bytes")
    (first_mib, *first_counts), (last_mib, *last_counts) = samples[minutes // 4], samples[-1]
    assert attract_mib < MOST_ATTRACT_MIB
    assert last_mib - first_mib < MOST_GROWTH_MIB
    assert last_counts == first_counts


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10)
