"""Remakes the manual's pictures: all of them, or those of the topics named.

python docs/pictures/make.py [TOPIC ...]
"""

import runpy
import sys
from pathlib import Path

FOLDER = Path(__file__).resolve().parent

if __name__ == "__main__":
    sys.path.insert(0, str(FOLDER.parents[1] / "tests"))  # the sources drive the product as the tests do
    sources = {source.stem: source for source in sorted((FOLDER / "source").glob("*.py"))}
    for topic in sys.argv[1:] or sources:
        if topic not in sources:
            sys.exit(f"There is no topic {topic!r}; they are {', '.join(sources)}.")
        print(topic, flush=True)
        runpy.run_path(str(sources[topic]))["make"](FOLDER)
