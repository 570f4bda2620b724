"""Calls Wayfare over one connection, which it keeps open."""

import http.client
import os
import uuid
from typing import Any
from urllib.parse import urlsplit

import orjson


class Client:
    """Sends the key in `WAYFARE_API_KEY`, if there is one. The URL may have a path, as behind a proxy."""

    def __init__(self, url: str) -> None:
        address = urlsplit(url)
        connect = http.client.HTTPSConnection if address.scheme == "https" else http.client.HTTPConnection
        self.connection = connect(address.netloc, timeout=30)
        self.base_path = address.path.rstrip("/")
        key = os.environ.get("WAYFARE_API_KEY")
        self.headers = {"Authorization": f"Bearer {key}"} if key else {}

    def call(self, path: str, body: object = None, method: str | None = None) -> Any:
        """It posts a body, as JSON unless it is bytes already, and gets without one."""
        content = body if body is None or isinstance(body, bytes) else orjson.dumps(body)
        method = method or ("GET" if body is None else "POST")
        is_write = path.startswith("/lander/sessions") and method != "GET"
        headers = self.headers | {"Idempotency-Key": str(uuid.uuid4())} if is_write else self.headers
        try:
            return self._exchange(method, path, content, headers)
        except ConnectionError:
            # The server closes idle connections. Only a write could act twice, and that has its key.
            self.connection.close()
            return self._exchange(method, path, content, headers)

    def _exchange(self, method: str, path: str, content: bytes | None, headers: dict[str, str]) -> Any:
        self.connection.request(method, self.base_path + path, content, headers)
        response = self.connection.getresponse()
        answer = response.read()
        if response.status < 300:
            return orjson.loads(answer) if answer else None
        if response.getheader("Content-Type") == "application/problem+json":
            raise RuntimeError(orjson.loads(answer)["detail"])
        raise RuntimeError(f"{self.base_path + path} got {response.status} {response.reason}. Is this Wayfare's URL?")
