"""The manual's examples do what they show, and its links lead somewhere."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

from puzzlekiosk import __version__
from puzzlekiosk.cli.main import COMMANDS, puzzlekiosk
from puzzlekiosk.runtime.settings import read_settings
from puzzlekiosk.search.native import HAS_CORE, NO_CORE
from support.commands import invoke

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "wiring.md", *sorted((ROOT / "docs").rglob("*.md"))]
COMMAND = re.compile(r"^\$ (.*<<'?(\w+)'?.*\n(?:.*\n)*?\2\n|(?:.*\\\n)*.*\n)((?:(?!\$ ).*\n)*)", re.M)


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.M | re.S)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


def run(command):
    """The exit status and all output. Starting Python is slow, so only what needs a shell gets one."""
    if plain := re.fullmatch(r"""puzzlekiosk((?: [\w./=-]+| "[^"$`\\]*")+)(?: 2>&1)?\n""", command):
        result = invoke(*shlex.split(plain[1]))
        return result.exit_code, result.output
    prelude = f'python() {{ "{sys.executable}" "$@"; }}; puzzlekiosk() {{ python -m puzzlekiosk "$@"; }}\n'
    done = subprocess.run(
        ["bash", "-c", prelude + command],
        env=os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1", "COLUMNS": "100"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=120,
    )
    return done.returncode, done.stdout


@pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="the examples are written for bash")
@pages_with("console")
def test_commands_print_what_is_shown(page, tmp_path, home, monkeypatch):
    """A command that is shown with no output only has to succeed."""
    monkeypatch.chdir(tmp_path)
    examples = [example for block in blocks(page, "console") for example in COMMAND.findall(block)]
    assert examples
    for command, _, shown in examples:
        if "tables build" in command and not HAS_CORE:
            pytest.skip(NO_CORE)
        status, output = run(command)
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        as_shown = doctest.OutputChecker().check_output(shown, output, flags)
        assert as_shown if shown.strip() else status == 0, f"$ {command}{output}"
        assert "Traceback" not in output


@pages_with("pycon")
def test_python_examples_give_what_is_shown(page):
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, str(page), 0
    )
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert result.attempted
    assert not result.failed


@pages_with("toml")
def test_settings_examples_load(page):
    for block in blocks(page, "toml"):
        assert read_settings(block, page.name).display.width >= 8


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", text_of(page)):
        name, _, anchor = target.partition("#")
        file = page.parent / name if name else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(file), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ], target


def test_the_readme_lists_every_page():
    assert [page for page in PAGES[1:] if page.relative_to(ROOT).as_posix() not in text_of(PAGES[0])] == []


def command_paths(command, path=()):
    yield path
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from command_paths(command.get_command(context, name), (*path, name))


@pytest.mark.parametrize("path", list(command_paths(puzzlekiosk)), ids=" ".join)
def test_every_help_has_an_example_and_every_command_is_in_the_manual(path):
    result = invoke(*path, "--help")
    assert result.exit_code == 0
    assert re.search(rf"Examples?:\n(.*\n)*.*puzzlekiosk {' '.join(path)}", result.stdout)
    assert not path or re.search(rf"(puzzlekiosk |`){path[0]}\b", "".join(map(text_of, PAGES)))


def test_help_groups_the_commands_by_who_uses_them():
    groups = re.findall(r"^For (.*):\n((?:  .*\n)+)", invoke("--help").stdout, re.M)
    users = {name: user for user, rows in groups for name in re.findall(r"^  (\w+)", rows, re.M)}
    assert sorted(users) == sorted(COMMANDS)
    assert (users["sim"], users["site"], users["doctor"]) == ("everyone", "teachers", "technicians")


def test_help_loads_no_heavy_library():
    code = "from puzzlekiosk.cli.main import *; puzzlekiosk(['-h'], standalone_mode=0); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert {"numpy", "pydantic", "PIL", "websockets", "gpiozero", "rich"}.isdisjoint(loaded)


def test_version():
    assert invoke("--version").stdout == f"puzzlekiosk {__version__}\n"
