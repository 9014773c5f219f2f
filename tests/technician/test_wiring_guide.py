"""wiring.md is held to the program, and each build's command is run against a scratch folder."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from puzzlekiosk.runtime.settings import Settings, load_settings, read_settings
from puzzlekiosk.tools.init import settings_text
from support.flash_checker import milliamps
from support.scratch_pi import ScratchPi

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "wiring.md").read_text(encoding="utf-8")
# The header as printed on a Pi's reference card, from pin 1; 0 is power, ground or the HAT's EEPROM.
HEADER = (0, 0, 2, 0, 3, 0, 4, 14, 0, 15, 17, 18, 27, 0, 22, 23, 0, 24, 10, 0,
          9, 25, 11, 8, 0, 7, 0, 0, 5, 0, 6, 12, 13, 0, 19, 16, 26, 20, 0, 21)  # fmt: skip


def built(name, supply_amps, driver="neopixel"):
    return read_settings(settings_text(name, supply_amps, driver, None), name)


def amps_in_row(title):
    row = next(line for line in GUIDE.splitlines() if line.startswith(f"| {title}"))
    return [float(amps) for amps in re.findall(r"([0-9.]+) A\b", row)]


def test_the_pin_table_is_the_defaults_and_the_reference_build():
    rows = re.findall(r"\| `(\w+\.\w+)` \| (\d+) \| (\d+) \|", GUIDE)
    table = {int(gpio): key for key, gpio, _ in rows}
    assert table == built("reference", 10).pins()
    assert table.items() >= Settings().pins().items()
    assert all(HEADER[int(header) - 1] == int(gpio) for _, gpio, header in rows)


@pytest.mark.parametrize(("column", "name", "supply_amps"), [(0, "reference", 10), (1, "classroom", 3)])
def test_the_power_sums_are_what_the_program_sends(column, name, supply_amps):
    settings = built(name, supply_amps)
    side = settings.display.width

    def amps(frame, **display):
        changed = settings.model_copy(update={"display": settings.display.model_copy(update=display)})
        return pytest.approx(milliamps(changed.pipeline().render(frame, 0)) / 1000, abs=0.1)

    white = np.full((side, side, 3), 255, np.uint8)
    assert amps_in_row("Dark")[column] == amps(white * 0)
    assert amps_in_row("All white at the default")[column] == amps(white, max_milliamps=99_000)
    assert amps_in_row("All white at full")[column] == amps(white, max_milliamps=99_000, brightness=100)
    assert amps_in_row("**`max_milliamps`")[column] * 1000 == settings.display.max_milliamps
    assert amps_in_row("The most that one panel")[column] < amps_in_row("Fuse and holder, for each")[column]


@pytest.mark.skipif(not shutil.which("systemd-sysusers"), reason="needs systemd")
@pytest.mark.parametrize(
    ("title", "expected"),
    [("A TV", ("tv", 0, "screen")), ("A HUB75 panel", ("hub75", 4, "hub75")),
     ("One NeoPixel panel", ("classroom", 3)), ("The reference build", ("reference", 10))],
)  # fmt: skip
def test_each_builds_command_installs_and_can_be_run_again(tmp_path, title, expected):
    """With no download and no tables: a stand-in for python3 makes an environment out of this one."""
    pi = ScratchPi(tmp_path / "card", "pi5")
    pi.write(
        "/main.py",
        "from puzzlekiosk.cli.main import main\nfrom puzzlekiosk.tools.install import tables\n"
        "tables.build_tables = lambda *_: True\nmain()",
    )
    pi.write(
        "/bin/python3",
        f"""#!/bin/sh
        mkdir -p "$3/bin"
        printf '#!/bin/sh\\necho "$@" >> "{tmp_path}/pip"\\n' > "$3/bin/python"
        printf '#!/bin/sh\\nexec "{sys.executable}" "{pi.path("/main.py")}" "$@"\\n' > "$3/bin/puzzlekiosk"
        chmod +x "$3"/bin/*
        """,
        0o755,
    )
    steps = GUIDE.partition(f"\n## {title}\n")[2].partition("\n## ")[0]
    assert re.search(r"^[1-5]\. .*First light", steps, re.MULTILINE)
    assert "](docs/pictures/wiring-" in steps
    command = re.search(r"`sudo (sh install-pi\.sh .*?)`", steps)[1].split()
    environment = os.environ | {"DESTDIR": str(pi.root), "PATH": f"{pi.path('/bin')}:{os.environ['PATH']}"}
    for answer in ("y\n", ""):
        result = subprocess.run(
            command, cwd=ROOT, env=environment, input=answer, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stderr
    assert "Keeping" in result.stderr
    assert (tmp_path / "pip").read_text().endswith("[pi,hub75]\n")
    assert load_settings(pi.path("/etc/puzzlekiosk.toml")) == built(*expected)
    assert pi.path("/etc/systemd/system/multi-user.target.wants/puzzlekiosk.service").is_symlink()
    assert pi.path("/usr/local/bin/puzzlekiosk").is_file()

    before, weaker = pi.snapshot(), ["sh", "install-pi.sh", "--build", "classroom", "--supply-amps", "1.5"]
    result = subprocess.run(weaker, cwd=ROOT, env=environment, input="", capture_output=True, text=True)
    assert (result.returncode, "another driver or current limit" in result.stderr) == (2, True)
    assert pi.snapshot() == before


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a shell")
def test_asking_the_script_for_help_installs_nothing(tmp_path):
    environment = os.environ | {"DESTDIR": str(tmp_path)}
    said = subprocess.check_output(["sh", "install-pi.sh", "--help"], cwd=ROOT, env=environment, text=True)
    assert "--supply-amps" in said
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("sh"), reason="needs Linux and a shell")
def test_the_script_refuses_a_32_bit_system_before_any_change(tmp_path):
    pi = ScratchPi(tmp_path)
    pi.write("/bin/getconf", "#!/bin/sh\necho 32", 0o755)
    before = pi.snapshot()
    environment = os.environ | {"DESTDIR": str(tmp_path), "PATH": f"{pi.path('/bin')}:{os.environ['PATH']}"}
    result = subprocess.run(
        ["sh", "install-pi.sh"], cwd=ROOT, env=environment, capture_output=True, text=True
    )
    assert (result.returncode, "32-bit" in result.stderr, pi.snapshot()) == (2, True, before)
