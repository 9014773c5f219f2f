"""A TV or monitor in place of LEDs."""

from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Annotated

from puzzlekiosk_hw.drivers.driver import Driver, DriverNeeds, Node
from puzzlekiosk_hw.drivers.keys import Text
from puzzlekiosk_hw.probes.findings import Findings, ok, problem, warning
from puzzlekiosk_hw.pure.protocols import Display, Sink, Speaker

if TYPE_CHECKING:
    from puzzlekiosk_hw.probes.machine import Machine
    from puzzlekiosk_hw.pure.wire import WireFormat

# Silencing the text console takes CAP_SYS_TTY_CONFIG and this node, which Debian 13 keeps for root.
CONSOLE = Node("/dev/tty0", "tty", "tty", shares_subsystem=True, is_read=False)


@dataclass(frozen=True)
class Screen(Driver):
    framebuffer: Annotated[str, Text(r"/.{1,500}", 'a device in quotes, such as "/dev/fb1"')] = "/dev/fb0"

    name = "screen"
    load = None

    def open(self, wire_format: "WireFormat", sink: Sink) -> Display:
        from puzzlekiosk_hw.devices.framebuffer import FramebufferDisplay

        return FramebufferDisplay(wire_format, sink, self.framebuffer)

    def open_speaker(self) -> Speaker:
        from puzzlekiosk_hw.devices.hdmi_sound import HdmiSound

        return HdmiSound()

    def init_lines(self, address: str) -> str:
        return "# rotate = 90            # for a screen that hangs on its side: 90, 180 or 270, clockwise"

    def needs(self) -> DriverNeeds:
        return DriverNeeds(
            nodes=(Node(self.framebuffer, "graphics", "video"), CONSOLE),
            groups=("audio",),
            capabilities=("CAP_SYS_TTY_CONFIG",),
        )

    def top_speed(self) -> None:
        return None

    def check_device(self, machine: "Machine") -> Findings:
        facts = f"/sys/class/graphics/{PurePosixPath(self.framebuffer).name}"
        size, bits = (machine.read(f"{facts}/{name}").strip() for name in ("virtual_size", "bits_per_pixel"))
        if not machine.exists(self.framebuffer):
            yield problem(
                "screen",
                f"There is no {self.framebuffer}, so no screen has been seen since the boot.",
                "Plug the TV in, on a Pi 4 or 5 next to the power socket, and switch it on. "
                "The service then starts by itself.",
            )
        elif bits not in ("16", "32", ""):
            yield problem(
                "screen",
                f"It has {bits} bits a pixel.",
                "Take framebuffer_depth out of config.txt, and reboot.",
            )
        elif machine.unit_state("display-manager.service").get("ActiveState") == "active":
            yield problem(
                "screen",
                "A desktop has the screen.",
                "Run `sudo systemctl set-default multi-user.target`, and reboot.",
            )
        else:
            yield ok("screen", f"{self.framebuffer} is {size.replace(',', 'x')}, at {bits} bits a pixel.")

    def check_signal(self, machine: "Machine") -> Findings:
        if not machine.exists("/usr/bin/aplay"):
            yield warning(
                "sound", "The TV is silent, since aplay is missing.", "Run `sudo apt install alsa-utils`."
            )
        elif cards := machine.hdmi_sound_cards():
            yield ok("sound", f"The tones go to the TV on {' or '.join(cards)}, if it has speakers.")
        else:
            yield warning("sound", "HDMI has no sound card.", "Put dtoverlay=vc4-kms-v3d back in config.txt.")
