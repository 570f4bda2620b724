"""The playground and Swagger UI in a real Chromium. `.ci/run` shows how to run these."""

import json
import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)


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


def open_tab(page, name):
    page.goto("/")
    page.get_by_role("tab", name=name).click()
    return page.get_by_role("tabpanel", name=name)


def test_a_maze_is_edited_by_mouse_and_keyboard(page):
    tab = open_tab(page, "Maze")
    tab.get_by_label("Or paste a grid").fill("S..\n.#.\n..E")
    expect(tab.get_by_role("status")).to_contain_text("Reachable in 4 steps")
    tab.get_by_label("row 0, column 1").click()
    for key in ["ArrowLeft", "ArrowDown", "Enter"]:
        page.keyboard.press(key)
    expect(tab.get_by_role("status")).to_have_text("Not reachable: no route.")
    expect(tab.get_by_label("Or paste a grid")).to_have_value("S#.\n##.\n..E")
    page.wait_for_function("() => document.querySelector('#maze .picture').naturalWidth > 0")


def test_a_dungeon_is_solved_and_its_curl_command_works(page):
    tab = open_tab(page, "Dungeon")
    expect(tab.get_by_role("status")).to_have_text("The rogue can collect 4 of 6.")
    tab.get_by_label("Legend").fill('{"wall": "\'"}')
    tab.get_by_label("Or paste a grid").fill("@$'$")
    expect(tab.get_by_role("status")).to_have_text("The rogue can collect 1 of 2.")
    answer = subprocess.run(["sh", "-c", tab.locator(".curl").inner_text()], capture_output=True, check=True)
    assert json.loads(answer.stdout)["gold"] == 1


def test_an_error_points_at_its_cell_and_markup_stays_text(page, refusals):
    refusals.append(422)
    tab = open_tab(page, "Maze")
    tab.get_by_label("Or paste a grid").fill("...\n.<.")
    expect(tab.get_by_label("row 1, column 1")).to_have_attribute("aria-invalid", "true")

    markup = "<i id=injected>"
    tab.get_by_label("Or paste a grid").fill(f"0,0\n0,{markup}")
    expect(tab.get_by_role("alert")).to_contain_text(markup)
    for legend in [json.dumps({markup: "x"}), markup]:
        tab.get_by_label("Legend").fill(legend)
        expect(tab.get_by_role("alert")).to_contain_text("legend")
        expect(tab.get_by_role("alert")).to_contain_text(markup)
        expect(page.locator("#injected")).to_have_count(0)


def test_a_flight_is_flown_by_hand_landed_by_the_planner_and_rewound(page):
    tab = open_tab(page, "Lander")
    status = tab.get_by_role("status")
    expect(status).to_contain_text("Turn 0: flying")
    page.keyboard.press("ArrowUp")
    tab.get_by_role("button", name="Tilt left").click()
    expect(status).to_contain_text("Turn 2: flying")
    expect(tab.get_by_label("Earlier turn")).to_have_value("2")
    expect(tab.locator("[data-gauge=rotate] dd")).to_have_text("✗ 15°")
    expect(tab.locator("[data-gauge=fuel] dd")).to_have_text("✓ 498 litres")

    tab.get_by_role("button", name="Hand over").click()
    expect(status).to_contain_text("landed")
    tab.get_by_label("Earlier turn").fill("1")
    tab.get_by_role("button", name="Rewind to 1").click()
    expect(status).to_contain_text("Turn 1: flying")
    expect(tab.locator(".curl")).to_contain_text("/fork")


def open_flight(page):
    tab = open_tab(page, "Lander")
    status = tab.get_by_role("status")
    expect(status).to_contain_text("Turn 0: flying")
    return tab, status


def test_the_keys_fly_after_any_click_and_none_is_dropped(page):
    tab, status = open_flight(page)
    expect(status).to_contain_text("y 2500, 2400 m above the ground")
    tab.get_by_role("button", name="New flight").click()
    page.keyboard.press("Space")
    tab.get_by_label("Scenario").focus()
    for _ in range(8):
        page.keyboard.press("ArrowDown")
    expect(status).to_contain_text("Turn 9: flying")
    expect(tab.get_by_label("Scenario")).to_have_value("episode-1")


def test_a_reload_keeps_a_flight_on_a_generated_map(page):
    tab, status = open_flight(page)
    tab.get_by_label("Scenario").select_option("hills")
    tab.get_by_label("Number").fill("3")
    page.keyboard.press("Enter")
    page.keyboard.press("Space")
    expect(status).to_contain_text("Turn 1: flying at x 1557")
    page.reload()
    expect(status).to_contain_text("Turn 1: flying at x 1557")
    expect(tab.get_by_label("Number")).to_have_value("3")


def test_a_lost_reply_or_drawing_neither_jams_nor_repeats_a_turn(page, refusals):
    refusals.append("ERR_FAILED")
    tab, status = open_flight(page)

    def lose_reply(route):
        route.fetch()
        route.abort()

    page.route("**/lander/step", lose_reply, times=1)
    page.keyboard.press("ArrowUp")
    expect(tab.get_by_role("alert")).to_contain_text("did not answer")
    expect(status).to_contain_text("Turn 1: flying")

    page.route(lambda url: "format=svg" in url, lambda route: route.abort(), times=1)
    page.keyboard.press("ArrowLeft")
    expect(status).to_contain_text("Turn 2: flying")
    page.keyboard.press("Space")
    expect(status).to_contain_text("Turn 3: flying")
    expect(tab.locator(".picture")).to_be_visible()


def test_the_page_says_when_the_planner_cannot_land(page):
    tab, status = open_flight(page)
    for _ in range(33):
        page.keyboard.press("Space")
    tab.get_by_role("button", name="Hand over").click()
    expect(tab.get_by_role("alert")).to_contain_text("found no landing")
    expect(status).to_contain_text("Turn 33: flying")


def test_an_expired_flight_says_what_to_do(page, refusals):
    refusals.append(404)
    page.goto("/#lander?session=gone")
    expect(page.get_by_role("alert")).to_contain_text("has expired")
    page.get_by_role("button", name="New flight").click()
    expect(page.get_by_role("status")).to_contain_text("Turn 0: flying")


@pytest.mark.parametrize("name", ["Maze", "Dungeon", "Lander"])
def test_each_tab_fits_a_phone(page, name):
    page.set_viewport_size({"width": 360, "height": 740})
    expect(open_tab(page, name).locator(".picture")).to_be_visible()
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("server", [["--api-key", "open-sesame"]], indirect=True)
def test_the_page_asks_for_a_key_and_never_shows_it(page, refusals):
    refusals.append(401)
    tab = open_tab(page, "Lander")
    page.get_by_label("This server needs an API key").fill("open-sesame”")
    page.keyboard.press("Enter")
    expect(tab.get_by_role("alert")).to_contain_text("cannot send: ”")
    page.get_by_label("This server needs an API key").fill("open-sesame")
    page.keyboard.press("Enter")
    expect(tab.get_by_role("status")).to_contain_text("Turn 0: flying")
    expect(tab.locator(".curl")).to_contain_text("Bearer $WAYFARE_API_KEY")
    expect(tab.get_by_text("to your key in the shell")).to_be_visible()


def test_the_curl_command_is_copied(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab, _ = open_flight(page)
    tab.get_by_role("button", name="Copy").click()
    expect(tab.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("() => navigator.clipboard.readText()") == tab.locator(".curl").text_content()


@pytest.mark.parametrize(("scheme", "paper"), [("light", "rgb(255, 255, 255)"), ("dark", "rgb(20, 25, 31)")])
def test_the_page_follows_the_systems_colours(page, scheme, paper):
    page.emulate_media(color_scheme=scheme)
    page.goto("/")
    expect(page.locator("body")).to_have_css("background-color", paper)


@pytest.mark.parametrize("server", [["--api-key", "open-sesame"]], indirect=True)
def test_try_it_out_works_in_swagger_ui(page, refusals):
    refusals.append(401)
    page.goto("/")
    page.get_by_role("link", name="API reference").click()
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".auth-container input").fill("open-sesame")
    page.get_by_role("button", name="Apply credentials").click()
    page.locator(".btn-done").click()
    for name, status in [("maze_reachable", "200"), ("roguelike_gold", "200"), ("create_session", "201")]:
        operation = page.locator(f".opblock[id$={name}]")
        operation.locator(".opblock-summary-control").click()
        operation.get_by_role("button", name="Try it out").click()
        operation.get_by_role("button", name="Execute").click()
        expect(operation.locator(".live-responses-table tbody .response-col_status")).to_have_text(status)
