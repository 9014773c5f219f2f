"""Every tile or disc is there once."""

from collections.abc import Sequence

from puzzlekiosk.messages.english import listed


def miscounts(found: Sequence[int], wanted: range, noun: str) -> str | None:
    """What keeps some tiles or discs from being each wanted number once."""
    faults = [
        f"{number} is there {'twice' if times == 2 else f'{times} times'}"
        for number in wanted
        if (times := found.count(number)) > 1
    ]
    faults += [f"there is no {noun} {number}" for number in sorted(set(found).difference(wanted))]
    if missing := [number for number in wanted if number not in found]:
        faults.append(f"{listed(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    return listed(faults) if faults else None
