"""Writers on a near and a far replica, and listing maps. It needs valkey-server or redis-server."""

import asyncio
import multiprocessing
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from calls import Call, encode, repeat, time_call
from server import Server, serving

ROUND_TRIP_SECONDS = 0.002


@contextmanager
def running_valkey() -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    command = [
        shutil.which("valkey-server") or "redis-server",
        "--bind",
        "127.0.0.1",
        "--port",
        str(port),
        "--save",
        "",
    ]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as valkey,
    ):
        time.sleep(0.5)
        try:
            yield port
        finally:
            valkey.kill()


def relay_slowly(listener: socket.socket, port: int) -> None:
    async def pump(source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError):
            while data := await source.read(1 << 16):
                await asyncio.sleep(ROUND_TRIP_SECONDS / 2)
                target.write(data)
        target.close()

    async def connect(requests: asyncio.StreamReader, client: asyncio.StreamWriter) -> None:
        replies, server = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(pump(requests, server), pump(replies, client))

    async def serve() -> None:
        await (await asyncio.start_server(connect, sock=listener)).serve_forever()

    asyncio.run(serve())


def changes_made(*replicas: Server) -> list[int]:
    change = Call(
        "PATCH",
        "/maze/maps/world",
        encode(edits=[{"row": 0, "col": 0, "tile": "wall"}]),
    )
    with ThreadPoolExecutor(32) as clients:
        writers = [[clients.submit(repeat, replica, change, 5) for _ in range(16)] for replica in replicas]
        return [sum(len(writer.result()) for writer in each) for each in writers]


def race_writers(binary: str, near: Server, port: int) -> None:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        relay = multiprocessing.Process(target=relay_slowly, args=(listener, port), daemon=True)
        relay.start()
        with serving(binary, "--store", f"valkey://127.0.0.1:{listener.getsockname()[1]}") as far:
            time_call(near, Call("PUT", "/maze/maps/world", encode(grid=["." * 64] * 64)))
            [alone], [by_near, by_far] = changes_made(far), changes_made(near, far)
        relay.kill()
    print(f"changes in 5 s: the far replica makes {by_far} beside the near one's {by_near}, and {alone} alone")


def time_listing(server: Server) -> None:
    large = encode(grid=["~" * 4500] * 4500, legend={"costs": [{"symbols": "~", "cost": 2}]})
    for index in range(11):
        time_call(server, Call("PUT", f"/maze/maps/large-{index}", large))
    print(f"listing 11 maps of 4500 by 4500: {time_call(server, Call('GET', '/maze/maps')):.1f} ms")
    for count in 200, 20_000:
        for index in range(count):
            time_call(server, Call("PUT", f"/maze/maps/small-{count}-{index}", b"."))
        page_ms = min(time_call(server, Call("GET", "/maze/maps?after=small")) for _ in range(7))
        print(f"a page of 100 among {count} more names: {page_ms:.1f} ms")


def run(binary: str) -> None:
    with (
        running_valkey() as port,
        serving(binary, "--store", f"valkey://127.0.0.1:{port}") as server,
    ):
        race_writers(binary, server, port)
        time_listing(server)
