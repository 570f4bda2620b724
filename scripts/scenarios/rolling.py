"""Two replicas restart in turn under traffic, behind Compose's nginx settings. It needs nginx 1.27.3 and Redis."""

import os
import signal
import socket
import subprocess
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

from calls import post
from server import Server, serving

RESTARTS = 10
CLIENTS = 4


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(command: list[str], port: int) -> Iterator[None]:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            while not is_listening(port):
                if process.poll() is not None:
                    raise RuntimeError(f"{command[0]} stopped")
                time.sleep(0.01)
            yield
        finally:
            process.terminate()


def proxy_settings(folder: str, port: int, replicas: list[str], name_server_port: int) -> str:
    compose = Path(__file__).parents[1].with_name("docker-compose.yml").read_text()
    settings = compose.split("content: |")[1].split("\nvolumes:")[0]
    settings = settings.replace("listen 8081", f"listen 127.0.0.1:{port}").replace("$$", "$")
    settings = settings.replace("127.0.0.11", f"127.0.0.1:{name_server_port}")
    for number, replica in enumerate(replicas, 1):
        settings = settings.replace(f"replica-{number}:8080", replica)
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    settings += "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    user = "user root;" if os.geteuid() == 0 else ""
    return f"{user} daemon off; pid {folder}/pid; events {{}} http {{ access_log off; {settings} }}"


def call_until(stop: threading.Event, proxy: Server) -> Counter[int]:
    statuses: Counter[int] = Counter()
    while not stop.is_set():
        step = post(
            "/lander/step",
            session_id=proxy.post("/lander/sessions", b"").body["session_id"],
            power=4,
        )
        for _ in range(20):
            statuses[proxy.fetch(*step)] += 1
            statuses[proxy.fetch("POST", "/maze/path", b"..\n..")] += 1
            time.sleep(0.005)
    return statuses


def run(binary: str) -> None:
    store_port, proxy_port, *ports = [free_port() for _ in range(4)]
    flags = ["--store", f"valkey://127.0.0.1:{store_port}", "--drain-secs", "1"]
    with (
        tempfile.TemporaryDirectory() as folder,
        ExitStack() as stack,
        ThreadPoolExecutor(CLIENTS) as pool,
    ):
        store = [
            "redis-server",
            "--bind",
            "127.0.0.1",
            "--port",
            str(store_port),
            "--save",
            "",
        ]
        stack.enter_context(running(store, store_port))
        replicas = [stack.enter_context(serving(binary, *flags, port=port)) for port in ports]
        settings = Path(folder, "nginx.conf")
        settings.write_text(proxy_settings(folder, proxy_port, [f"127.0.0.1:{port}" for port in ports], free_port()))
        stack.enter_context(running(["nginx", "-e", f"{folder}/errors", "-c", str(settings)], proxy_port))

        stop = threading.Event()
        clients = [pool.submit(call_until, stop, Server(0, proxy_port, log=Path(os.devnull))) for _ in range(CLIENTS)]
        try:
            for _ in range(RESTARTS):
                for index, port in enumerate(ports):
                    os.kill(replicas[index].pid, signal.SIGTERM)
                    os.waitid(os.P_PID, replicas[index].pid, os.WEXITED | os.WNOWAIT)
                    replicas[index] = stack.enter_context(serving(binary, *flags, port=port))
        finally:
            stop.set()
        statuses = sum((client.result() for client in clients), Counter[int]())
    print(f"{RESTARTS} restarts of each of two replicas: {dict(statuses)}")
