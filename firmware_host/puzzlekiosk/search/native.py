"""The C core, which is missing where the package was installed from source without a compiler."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from puzzlekiosk.search import _core as core
else:
    try:
        from puzzlekiosk.search import _core as core
    except ImportError:
        core = None

__all__ = ["HAS_CORE", "NO_CORE", "core"]

HAS_CORE = core is not None
NO_CORE = "the C core is missing: reinstall puzzlekiosk from a wheel, or with a C compiler present"
