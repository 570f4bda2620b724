"""Holds back a page's requests, so that a test decides when and how each is answered."""

import time

WAIT_SECONDS = 60


class Interceptor:
    """Requests to `url` go through, except between `hold` and the next `take` or `release`."""

    def __init__(self, page, url):
        # On a busy page, Chromium starts to intercept some time after `page.route` returns, and misses requests.
        assert page.url == "about:blank", "make the interceptor before the page loads"
        self.page = page
        self.is_holding = False
        self.held = []
        page.route(url, self.receive)

    def receive(self, route):
        if self.is_holding:
            self.held.append(route)
        else:
            route.continue_()

    def hold(self):
        self.is_holding = True

    def take(self):
        """Waits for the first held request and returns its route. All others go through."""
        deadline = time.monotonic() + WAIT_SECONDS
        while not self.held:
            assert time.monotonic() < deadline, "the page made no such request"
            # Playwright calls `receive` only during its own calls, so `time.sleep` would not do.
            self.page.wait_for_timeout(10)
        first = self.held.pop(0)
        self.release()
        return first

    def release(self):
        self.is_holding = False
        while self.held:
            self.held.pop(0).continue_()
