"""How often one small dungeon's request allocates memory. It needs valgrind on the PATH."""

import http.client
import os
import re
import signal
from contextlib import closing

from server import serving
from traffic import encode, require

BODY = encode(grid=["@#.d#$", "$...##", "e.....", "..$...", "##..$b", ".#..g$"])
REQUESTS = 2000


def allocations(binary: str, requests: int) -> int:
    # With that variable set, the server does not start itself again, which valgrind would not follow.
    with serving(binary, under=["env", "GLIBC_TUNABLES=", "valgrind", "--undef-value-errors=no"]) as server:
        with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
            for _ in range(requests):
                connection.request(
                    "POST",
                    "/roguelike/gold",
                    BODY,
                    {"Content-Type": "application/json"},
                )
                require(
                    b'"gold"' in connection.getresponse().read(),
                    "The dungeon was refused.",
                )
        os.kill(server.pid, signal.SIGTERM)
        os.waitid(os.P_PID, server.pid, os.WEXITED | os.WNOWAIT)
        return int(re.findall(r"heap usage: ([\d,]+)", server.log.read_text())[0].replace(",", ""))


def run(binary: str) -> None:
    more = allocations(binary, 2 * REQUESTS) - allocations(binary, REQUESTS)
    print(f"{more / REQUESTS:.1f} allocations a request")
