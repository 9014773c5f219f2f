"""Every tile or disc is there once."""

from collections.abc import Sequence

from puzzlekiosk.messages import Message


def miscounts(found: Sequence[int], wanted: range, unknown: str) -> Message | None:
    """What keeps some tiles or discs from being each wanted number once.

    `unknown` is the code of the message for a number that is not wanted.
    """
    faults = [
        Message("miscount.repeated", number=number, count=times)
        for number in wanted
        if (times := found.count(number)) > 1
    ]
    faults += [Message(unknown, number=number) for number in sorted(set(found).difference(wanted))]
    if missing := [number for number in wanted if number not in found]:
        faults.append(Message("miscount.missing", numbers=missing, count=len(missing)))
    return Message("miscount.all", faults=faults) if faults else None
