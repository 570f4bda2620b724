"""A proxy that refuses every second POST, as an overloaded server would, so that a client has to retry."""

from contextlib import contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import count
from threading import Thread


@contextmanager
def shedding_proxy(server_port):
    posts = count()

    class Handler(BaseHTTPRequestHandler):
        def forward(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if self.command == "POST" and next(posts) % 2 == 0:
                problem = b'{"title": "Service Unavailable", "status": 503, "detail": "Busy.", "code": "overloaded"}'
                self.reply(503, {"Content-Type": "application/problem+json", "Retry-After": "1"}, problem)
                return
            connection = HTTPConnection("127.0.0.1", server_port)
            connection.request(self.command, self.path, body)
            response = connection.getresponse()
            self.reply(response.status, {"Content-Type": response.headers["Content-Type"]}, response.read())
            connection.close()

        def reply(self, status, headers, body):
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(body)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_POST = forward

    with HTTPServer(("127.0.0.1", 0), Handler) as proxy:
        Thread(target=proxy.serve_forever).start()
        try:
            yield proxy.server_port
        finally:
            proxy.shutdown()
