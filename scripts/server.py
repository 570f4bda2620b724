"""Starts a Wayfare binary on loopback for the other scripts, and talks to it."""

import http.client
import json
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass
class Answer:
    status: int
    body: Any
    solve_ms: float


@dataclass
class Server:
    pid: int
    port: int
    log: Path

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def post(self, path: str, body: bytes, headers: dict[str, str] | None = None) -> Answer:
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request("POST", path, body, headers or {})
            response = connection.getresponse()
            timing = response.getheader("server-timing", "0").rpartition("=")[2]
            return Answer(response.status, json.load(response), float(timing))

    def get(self, path: str) -> Any:
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request("GET", path)
            return json.load(connection.getresponse())

    def fetch(self, method: str, path: str, body: bytes = b"") -> int:
        """Reads the answer without decoding it, and returns its status."""
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, body)
            response = connection.getresponse()
            response.read()
            return response.status

    def download(self, method: str, path: str, body: bytes) -> bytes:
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, body)
            return connection.getresponse().read()

    def peak_memory(self) -> int:
        """The most bytes that it has had resident."""
        return self.memory("VmHWM")

    def memory(self, measure: str) -> int:
        """In bytes. Linux only."""
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.split(f"{measure}:")[1].split()[0]) * 1024

    def cpu_ticks(self) -> int:
        """The CPU time that it has used, in clock ticks. Linux only."""
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return int(fields[11]) + int(fields[12])


@contextmanager
def serving(binary: str, *flags: str, port: int = 0, under: Sequence[str] = ()) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        command = [
            *under,
            str(Path(binary).resolve()),
            "--listen",
            f"127.0.0.1:{port}",
            *flags,
        ]
        with (
            log.open("w") as stderr,
            subprocess.Popen(command, cwd=folder, stderr=stderr) as process,
        ):
            try:
                while not (found := re.search(r"listening on http://[\d.]+:(\d+) ", log.read_text())):
                    if process.poll() is not None:
                        raise RuntimeError(log.read_text())
                    time.sleep(0.01)
                yield Server(process.pid, int(found[1]), log)
            finally:
                process.kill()
