"""Drives the cabinet's page, and asks the kiosk behind its back."""

import json
import re

from websockets.sync.client import connect

from support.browser import PATIENCE_S
from support.site import Site

# Over a connection of its own, so that the views hear nothing of it.
FROM_WITHIN = """async line => {
  const link = new (await import("./link.js")).Link();
  await new Promise(done => { link.on("open", done); link.open(); });
  let frame;
  link.on("frame", ({ rgb }) => (frame = [...rgb]));
  const { text } = await link.sendLine(line);
  link.close();
  return [text, frame];
}"""


def from_kiosk(simulator, line, pick):
    """What another client gets, behind the page's back, once its line has been answered."""
    if isinstance(simulator, Site):
        reply, frame = simulator.newest_page().evaluate(FROM_WITHIN, line)
        return pick(reply, bytes(4) + bytes(frame))
    with connect(simulator.url.replace("http", "ws") + "/socket", proxy=None) as other:
        other.send(json.dumps({"type": "line", "text": line}))
        reply = None
        while True:
            message = other.recv(PATIENCE_S)
            if isinstance(message, str) and re.match("ok|error", json.loads(message).get("text", "")):
                reply = json.loads(message)["text"]
            if reply and (found := pick(reply, message)):
                return found


def tell(simulator, *lines):
    return [from_kiosk(simulator, line, lambda reply, _: reply) for line in lines]


def status(simulator):
    return json.loads(tell(simulator, "status")[0].removeprefix("ok"))


def frame(simulator):
    return from_kiosk(simulator, "status", lambda _, message: isinstance(message, bytes) and message[4:])


def control(page, name):
    return page.locator("#controls").get_by_role("button", name=name, exact=True)
