import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from server import serving

expect.set_options(timeout=60_000)


@pytest.fixture
def binary():
    return os.environ.get("WAYFARE", "target/debug/wayfare")


@pytest.fixture
def server(binary, request):
    with serving(binary, *getattr(request, "param", [])) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "these tests need chromium on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def refusals():
    """The statuses and network faults that a test provokes on purpose. Chromium logs each as a console error."""
    return []


@pytest.fixture
def page(browser, server, refusals):
    page = browser.new_page(base_url=server.url)
    errors, requests = [], []
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("request", lambda request: requests.append(request.url.removeprefix("blob:")))
    yield page
    page.close()
    assert [error for error in errors if not any(str(refusal) in error for refusal in refusals)] == []
    assert [url for url in requests if not url.startswith((server.url, "data:"))] == []


@pytest.fixture
def phone(browser, server):
    page = browser.new_page(base_url=server.url, has_touch=True, is_mobile=True, viewport={"width": 375, "height": 667})
    yield page
    page.close()
