"""Requests and replies as JSON carries them. The rest of the lesson does without pydantic."""

from collections.abc import Mapping
from functools import cache
from typing import get_args

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from puzzlekiosk.errors import InputError
from puzzlekiosk.lesson.replies import Progress, Reply
from puzzlekiosk.lesson.requests import Follow, Job
from puzzlekiosk.messages import Message, for_page
from puzzlekiosk.messages.english import quoted

ASKS = {kind.__name__.lower(): kind for kind in get_args(Job | Follow)}


@cache
def _reader(ask: str) -> TypeAdapter[Job | Follow]:
    return TypeAdapter(ASKS[ask])


def read_request(body: Mapping[str, object]) -> Job | Follow:
    if (ask := str(body.get("ask"))) not in ASKS:
        raise InputError(Message("page.badRequest", field="ask", problem=f"there is no {quoted(ask)}"))
    try:
        return _reader(ask).validate_python(body)
    except ValidationError as error:
        first = error.errors()[0]
        refusal = Message("page.badRequest", field=first["loc"][0], problem=first["msg"][:200])
        raise InputError(refusal) from None


def write_reply(reply: Reply | Progress) -> dict[str, object]:
    return {"type": "lesson", **to_jsonable_python(for_page(reply))}
