"""The page's files, as HTTP responses."""

import json
from collections.abc import Mapping
from http import HTTPStatus
from pathlib import Path

from websockets.datastructures import Headers
from websockets.http11 import Response

PAGE_FOLDER = Path(__file__).with_name("page")

# Not `mimetypes`: on Windows it asks the registry, which often calls JavaScript plain text.
CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}

SAFETY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Site:
    def __init__(self, catalogues: Mapping[str, object]) -> None:
        self._catalogues = json.dumps(catalogues, ensure_ascii=False).encode()
        # Requests are looked up here, so a path from the network never reaches the file system.
        self._files = {
            f"/{file.relative_to(PAGE_FOLDER).as_posix()}": file
            for file in PAGE_FOLDER.rglob("*")
            if file.suffix in CONTENT_TYPES
        }

    def respond(self, path: str) -> Response:
        if path == "/messages.json":
            return _response(HTTPStatus.OK, "application/json", self._catalogues)
        file = self._files.get("/index.html" if path == "/" else path)
        if file is None:
            return refusal(HTTPStatus.NOT_FOUND, "There is no such page.")
        return _response(HTTPStatus.OK, CONTENT_TYPES[file.suffix], file.read_bytes())


def refusal(status: HTTPStatus, reason: str) -> Response:
    return _response(status, "text/plain; charset=utf-8", f"{reason}\n".encode())


def _response(status: HTTPStatus, content_type: str, body: bytes) -> Response:
    headers = {
        "Cache-Control": "no-cache",
        "Connection": "close",
        "Content-Length": str(len(body)),
        "Content-Type": content_type,
    }
    return Response(status.value, status.phrase, Headers(headers | SAFETY_HEADERS), body)
