"""Whose turn it is in a game, and what can change that.

Control passes between the visitor and the computer any number of times. A show is a game that the computer
begins: left to the computer it ends, where any other game is won.
"""

from typing import Literal

Phase = Literal["playing", "waiting", "running", "paused", "ended", "won"]
Cause = Literal["await proof", "run", "pause", "take over", "end", "win"]

TRANSITIONS: dict[Phase, dict[Cause, Phase]] = {
    # The visitor's turn.
    "playing": {"await proof": "waiting", "run": "running", "win": "won"},
    # A show gives the search a few seconds to prove its way shortest.
    "waiting": {"run": "running", "pause": "paused", "take over": "playing"},
    # The computer makes a move each delay.
    "running": {"pause": "paused", "take over": "playing", "end": "ended", "win": "won"},
    "paused": {"run": "running", "take over": "playing", "end": "ended", "win": "won"},
    # A show has no more moves. Taking one back pauses it, and one that missed the goal can be played on.
    "ended": {"pause": "paused", "take over": "playing"},
    "won": {},
}
