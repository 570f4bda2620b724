"""The Compose file's proxy, in a real nginx."""

import shutil
import socket
import time
from socketserver import BaseRequestHandler, ThreadingUDPServer
from threading import Thread

import pytest
from pages import open_flight, paste
from playwright.sync_api import expect
from scenarios.rolling import free_port, proxy_settings, running
from server import Server


class NameServer(BaseRequestHandler):
    """It stands for Docker's, and gives every name its server's `address`."""

    def handle(self):
        query, channel = self.request
        head = query[:2] + bytes.fromhex("8180 0001 0001 0000 0000")
        record = bytes.fromhex("c00c 0001 0001 00000258 0004") + socket.inet_aton(self.server.address)
        channel.sendto(head + query[12:] + record, self.client_address)


@pytest.fixture
def names():
    with ThreadingUDPServer(("127.0.0.1", 0), NameServer) as names:
        # Nothing listens there.
        names.address = "127.0.0.2"
        Thread(target=names.serve_forever, daemon=True).start()
        yield names
        names.shutdown()


def test_it_finds_replicas_that_have_moved_and_serves_both_pages(names, server, browser, tmp_path):
    port, path = free_port(), tmp_path / "nginx.conf"
    path.write_text(proxy_settings(str(tmp_path), port, [f"replica:{server.port}"] * 2, names.server_address[1]))
    proxy = Server(0, port, path)
    with running([shutil.which("nginx"), "-e", f"{tmp_path}/errors", "-c", str(path)], port):
        assert proxy.fetch("GET", "/healthz") == 502
        names.address, deadline = "127.0.0.1", time.monotonic() + 60
        while proxy.fetch("GET", "/healthz") != 200:
            assert time.monotonic() < deadline
            time.sleep(0.1)

        page = browser.new_page(base_url=proxy.url)
        tab, _ = paste(page, "Maze", "S.E")
        expect(tab.get_by_role("status")).to_contain_text("Reachable in 2 steps")
        open_flight(page)
        page.goto("/swagger-ui/")
        page.get_by_text("A cheapest route").click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".live-responses-table")).to_contain_text('"reachable": true')
        page.close()
