"""The lesson: a typed request in, a typed reply out. Pure, so that a cabinet or a browser can run it."""
