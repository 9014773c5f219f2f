"""The C core; all else is in pyproject.toml. Without a compiler the package installs without it."""

import sys
from pathlib import Path

from setuptools import Extension, setup

CORE = Path("firmware_host/puzzlekiosk/search/core")

setup(
    ext_modules=[
        Extension(
            "puzzlekiosk.search._core",
            sources=sorted(path.as_posix() for path in CORE.glob("*.c")),
            depends=sorted(path.as_posix() for path in CORE.glob("*.h")),
            extra_compile_args=[] if sys.platform == "win32" else ["-O3", "-fvisibility=hidden"],
            # One wheel for each platform then serves every Python from 3.11 on.
            define_macros=[("Py_LIMITED_API", "0x030b0000")],
            py_limited_api=True,
            optional=True,
        )
    ],
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
