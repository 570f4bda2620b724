"""Short ways to use the playground in a test."""

import json
import subprocess

from playwright.sync_api import expect


def open_tab(page, name):
    page.goto("/")
    page.get_by_role("tab", name=name).click()
    return page.get_by_role("tabpanel", name=name)


def settle(tab):
    expect(tab).to_have_attribute("aria-busy", "false")


def centre_of(tab, size, place):
    """Where a cell is on screen, in the drawing of a grid with `size` rows and columns."""
    # The board takes its size from the picture.
    expect(tab.locator(".picture")).to_have_js_property("complete", True)
    board = tab.get_by_role("application")
    board.scroll_into_view_if_needed()
    box = board.bounding_box()
    return box["x"] + box["width"] * (place[1] + 0.5) / size[1], box["y"] + box["height"] * (place[0] + 0.5) / size[0]


def drag(tab, size, *places):
    for index, place in enumerate(places):
        tab.page.mouse.move(*centre_of(tab, size, place))
        if index == 0:
            tab.page.mouse.down()
    tab.page.mouse.up()


def paint(tab, size, *places, brush=None):
    settle(tab)
    if brush:
        tab.get_by_role("radio", name=brush, exact=True).check()
    drag(tab, size, *places)


def paste(page, name, text, legend=""):
    tab = open_tab(page, name)
    tab.get_by_label("Legend").fill(legend)
    grid = tab.get_by_label("Or paste a grid")
    grid.fill(text)
    return tab, grid


def shown_request(tab):
    settle(tab)
    return json.loads(tab.locator(".curl").text_content().partition("-d '")[2][:-1])


def painted_text(tab):
    settle(tab)
    return tab.locator(".painted-text pre").text_content()


def run_in_shell(command):
    """As if it were pasted into a terminal."""
    return json.loads(subprocess.run(["sh"], input=command.encode(), capture_output=True, check=True).stdout)


def open_flight(page):
    tab = open_tab(page, "Lander")
    status = tab.get_by_role("status")
    expect(status).to_contain_text("Turn 0: flying")
    return tab, status
