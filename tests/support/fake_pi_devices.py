"""The devices of a FakePi. It runs as sitecustomize, and patches each library as that is imported."""

import ctypes
import errno
import importlib.machinery
import json
import os
import signal
import struct
import sys
import threading
import time
from pathlib import Path
from types import ModuleType, SimpleNamespace

FOLDER = Path(__file__).parent
MACHINE = SimpleNamespace(**json.loads(os.environ["FAKE_PI"]))
OTHER_CHIP = 4 if MACHINE.header_chip == 0 else 0


def fault():
    return (FOLDER / "fault").read_text(encoding="ascii")


def record(name, *fields):
    with (FOLDER / name).open("ab", buffering=0) as file:
        file.write(json.dumps(fields).encode() + b"\n")


def refuse(code, *path):
    raise OSError(code, os.strerror(code), *path)


def light_leds(wire, pin, transfer=b""):
    if fault() == "crash":
        os.kill(os.getpid(), signal.SIGKILL)
    while fault() == "hang":
        # Like the real calls, this keeps the interpreter's lock.
        ctypes.PyDLL(None).sleep(600)
    record("frames", time.monotonic() * 1000, wire.hex(), pin, os.getpid(), transfer.hex())


def input_levels():
    lines = (FOLDER / "inputs").read_text(encoding="ascii").split("\n")[:-1]
    return [tuple(map(int, line.split())) for line in lines]


def follow_inputs(drive):
    def follow(done):
        while True:
            for gpio, level in input_levels()[done:]:
                drive(gpio, level)
                done += 1
            time.sleep(0.005)

    threading.Thread(target=follow, args=(len(input_levels()),), daemon=True).start()


def patch_detector(module):
    fields = {"revision": MACHINE.revision, "hardware": "BCM2835"}
    module.Detector.get_cpuinfo_field = lambda _self, field: fields.get(field.lower())


class Chip:
    def __init__(self, path):
        if fault() == "gpio-denied":
            refuse(errno.EACCES, path)
        self.label = MACHINE.label if path == f"/dev/gpiochip{MACHINE.header_chip}" else "gpio-brcmstb"

    def get_info(self):
        return SimpleNamespace(label=self.label, num_lines=54)

    def request_lines(self, config, consumer):
        if fault() == "gpio-busy":
            refuse(errno.EBUSY)
        return SimpleNamespace(
            reconfigure_lines=lambda _: None, set_value=lambda *_: None, release=lambda: None
        )

    def close(self):
        pass


def patch_gpiod(module):
    module.Chip = Chip
    real_glob = Path.glob
    chips = [Path(f"/dev/gpiochip{number}") for number in (OTHER_CHIP, MACHINE.header_chip)]
    Path.glob = lambda self, pattern, **options: (
        iter(chips) if pattern.startswith("gpiochip") else real_glob(self, pattern, **options)
    )


def patch_ws281x(ws):
    if fault() == "unknown-revision":
        # Left alone, the real library does not know this machine, and crashes if it is tried again.
        return
    leds = []

    def used_channel(strip):
        return max((ws.ws2811_channel_get(strip, n) for n in (0, 1)), key=ws.ws2811_channel_t_count_get)

    def init(strip):
        channel = used_channel(strip)
        if fault().startswith("-"):
            return int(fault())
        if ws.ws2811_channel_t_gpionum_get(channel) not in (10, 12, 13, 18, 19, 21):
            return -11
        assert not leds, "the driver was started twice"
        leds.append((ctypes.c_uint32 * ws.ws2811_channel_t_count_get(channel))())
        # The channel's pointer to its LEDs follows four ints.
        ctypes.c_void_p.from_address(int(channel) + 16).value = ctypes.addressof(leds[0])
        return 0

    def render(strip):
        channel = used_channel(strip)
        kind = ws.ws2811_channel_t_strip_type_get(channel)
        shifts = [kind >> 16 & 255, kind >> 8 & 255, kind & 255] + ([kind >> 24] if kind >> 24 else [])
        wire = bytes(led >> shift & 255 for led in leds[0] for shift in shifts)
        light_leds(wire, ws.ws2811_channel_t_gpionum_get(channel))
        return 0

    ws.ws2811_init, ws.ws2811_render, ws.ws2811_fini = init, render, lambda _strip: None


def pio_write(gpio, buffer):
    if code := {"no-pio": -22, "pio-denied": -13}.get(fault()):
        raise RuntimeError(f"Failed to open PIO device (error {code})")
    if fault() == "pio-full":
        os.write(2, b"PANIC: No PIO state machines are available\n")
        os._exit(1)
    light_leds(bytes(buffer), gpio._pin.id)


def patch_spidev(module):
    def open_node(path, _flags):
        return refuse(errno.EACCES, path) if fault() == "spi-denied" else 0

    def ioctl(_handle, request, argument, *_):
        if request != module.SPI._IOC_MESSAGE:
            return 0
        address, _, length, *_ = struct.unpack(module.SPI._IOC_TRANSFER_FORMAT, argument)
        if length > MACHINE.spi_buffer_bytes:
            refuse(errno.EMSGSIZE)
        transfer = ctypes.string_at(address, length)
        bits = transfer.strip(b"\0").translate(bytes.maketrans(b"\xc0\xf0", b"01"))
        return light_leds(int(bits, 2).to_bytes(len(bits) // 8), 10, transfer)

    nodes = SimpleNamespace(exists=lambda _path: fault() != "spi-off")
    module.os = SimpleNamespace(path=nodes, open=open_node, O_RDWR=os.O_RDWR, environ=os.environ)
    module.ioctl = ioctl


def patch_mock_pins(module):
    pins = {}
    real_set_pull, real_set_state = module.MockPin._set_pull, module.MockPWMPin._set_state

    def drive(gpio, level):
        if gpio in pins:
            pins[gpio].drive_high() if level else pins[gpio].drive_low()

    def set_pull(pin, pull):
        real_set_pull(pin, pull)
        pins[pin._number] = pin
        if dict(input_levels()).get(pin._number) == 0:
            pin.drive_low()

    def set_state(pin, level):
        real_set_state(pin, level)
        record("outputs", pin._number, level, pin.frequency)

    module.MockPin._set_pull, module.MockPWMPin._set_state = set_pull, set_state
    follow_inputs(drive)


def patch_lgpio(lgpio):
    """Edges go through the real notification pipe, and so through lgpio's one thread for callbacks."""
    pipe = os.open(lgpio._notify_thread._file.name, os.O_WRONLY)
    modes = {}

    def open_chip(number):
        if number != MACHINE.header_chip:
            raise lgpio.error("can not open gpiochip")
        return number << 16

    def claim(gpio, mode):
        if fault() == "gpio-busy":
            raise lgpio.error("GPIO busy")
        modes[gpio] = mode

    def read(_handle, gpio):
        return dict(input_levels()).get(gpio, int(bool(modes[gpio] & lgpio.SET_PULL_UP)))

    def pulse(_handle, gpio, hertz, duty_percent):
        if not 0 <= hertz <= 10_000:
            raise lgpio.error("bad PWM frequency")
        record("outputs", gpio, duty_percent / 100, hertz)

    lgpio.gpiochip_open = open_chip
    lgpio.gpio_claim_input = lambda _handle, gpio, flags=0: claim(gpio, flags)
    lgpio.gpio_claim_alert = lambda _handle, gpio, _edges, flags=0: claim(gpio, flags)
    lgpio.gpio_claim_output = lambda _handle, gpio: claim(gpio, 2)
    lgpio.gpio_get_mode = lambda _handle, gpio: modes[gpio]
    lgpio.gpio_read = read
    lgpio.gpio_write = lambda _handle, gpio, level: record("outputs", gpio, int(level), None)
    lgpio.tx_pwm = pulse
    lgpio.gpiochip_close = lgpio.gpio_free = lgpio.gpio_set_debounce_micros = lambda *_: 0
    follow_inputs(
        lambda gpio, level: os.write(
            pipe, struct.pack("QBBBBI", time.monotonic_ns(), MACHINE.header_chip, gpio, level, 0, 0)
        )
    )


def patch_revision(module):
    module.get_pi_revision = lambda: int(MACHINE.revision, 16)


PATCHES = {
    "adafruit_platformdetect": patch_detector,
    "gpiod": patch_gpiod,
    "_rpi_ws281x": patch_ws281x,
    "Adafruit_PureIO.spi": patch_spidev,
    "gpiozero.pins.mock": patch_mock_pins,
    "gpiozero.pins.local": patch_revision,
    "lgpio": patch_lgpio,
}


class PatchOnImport:
    @staticmethod
    def find_spec(name, path, _target=None):
        spec = importlib.machinery.PathFinder.find_spec(name, path) if name in PATCHES else None
        if spec is not None:
            execute = spec.loader.exec_module
            spec.loader.exec_module = lambda module: (execute(module), PATCHES[name](module))
        return spec


sys.meta_path.insert(0, PatchOnImport)

# The Pi 5's extension exists only for ARM, so it is the one library that is replaced whole.
pio = ModuleType("adafruit_raspberry_pi5_neopixel_write")
pio.__spec__ = importlib.machinery.ModuleSpec(pio.__name__, None)
pio.neopixel_write = pio_write
sys.modules[pio.__name__] = pio
