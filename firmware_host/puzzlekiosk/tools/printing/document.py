"""One self-contained file from pages of HTML."""

from collections.abc import Iterable
from importlib.resources import files


def document(title: str, language: str, style: str, pages: Iterable[str]) -> str:
    """`style` names a style sheet in templates/."""
    templates = files(__package__) / "templates"
    css = "".join((templates / f"{name}.css").read_text(encoding="utf-8") for name in ("page", style))
    body = "\n".join(f'<div class="page">\n{page}\n</div>' for page in pages)
    return (
        f'<!doctype html>\n<html lang="{"zh-Hans" if language == "zh" else language}">\n'
        f'<head>\n<meta charset="utf-8">\n<title>{title}</title>\n<style>\n{css}</style>\n</head>\n'
        f"<body>\n{body}\n</body>\n</html>\n"
    )
