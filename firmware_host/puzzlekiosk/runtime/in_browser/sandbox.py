"""Runs pupils' programs, in a worker that the page has shut away and can end. The page trusts no reply."""

import json
import time

from puzzlekiosk.lesson import trace_view
from puzzlekiosk.lesson.workshop import Workshop
from puzzlekiosk.messages import for_page
from puzzlekiosk.runtime.in_browser import Host


class Program:
    def __init__(self, host: Host) -> None:
        self._host, self._source = host, ""
        self._workshop = Workshop(time.perf_counter, lambda meanwhile: self._post("progress", meanwhile))

    def receive(self, source: str, text: str) -> None:
        """`source` names the request, and comes back with each reply."""
        self._source, request, workshop = source, json.loads(text), self._workshop
        if "code" in request:
            work = workshop.mark if request.get("is_marking") else workshop.run
            self._post("result", work(request["task"], request["code"], request["start"], request["goal"]))
        else:
            self._post("result", workshop.trace and trace_view.view(workshop.trace, int(request["step"])))

    def work(self) -> None:
        pass

    def _post(self, kind: str, value: object) -> None:
        self._host.post(self._source, json.dumps({kind: for_page(value)}))
