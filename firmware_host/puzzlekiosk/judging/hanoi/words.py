"""What a program's own names say: which is the count of discs, the source, the target and the spare."""

import re
from collections.abc import Sequence

_PEG = "(?:rod|peg|pole|post|tower|stack|pos|pin)?"
_ROLES = {
    "source": f"(?:source|src|from|frm|fr|start|begin){_PEG}|starting|orig.*|ini[tc]i?.*"
    "|fuente|von|quelle|[起源]",
    "target": f"(?:target|tgt|dst|des|to|end|goal){_PEG}|ending|dest.*|fin(?:al|ish)?|ziel|nach|[目终]",
    "spare": f"(?:spare|help|helper|temp|tmp|via|buffer|extra|using|with){_PEG}|aux.*|tempor.*|interm.*"
    "|hilf.*|[辅借转]",
}
_COUNT = re.compile(
    r"n|h|nb?_?dis[ckq].*|num.*|.*dis[ck]o?s|.*rings|height|size|dis[ck]_?(count|num.*)", re.IGNORECASE
)
_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_a-zA-Z]")


def is_count(name: str) -> bool:
    return bool(_COUNT.fullmatch(name))


def role_of(name: object) -> str | None:
    words = [word.lower() for word in _WORDS.findall(str(name))]
    roles = [role for role, pattern in _ROLES.items() if any(re.fullmatch(pattern, word) for word in words)]
    return roles[0] if len(roles) == 1 else None


def ends_among(names: Sequence[str]) -> list[str]:
    """The source and the target, if the names tell. Of three, any two tell the third."""
    roles = [role_of(name) for name in names]
    if len(names) == 3 and roles.count(None) == 1 and len(set(roles)) == 3:
        roles[roles.index(None)] = next(role for role in _ROLES if role not in roles)
    are_told = roles.count("source") == roles.count("target") == 1
    return [names[roles.index("source")], names[roles.index("target")]] if are_told else []
