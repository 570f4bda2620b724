"""The playground and Swagger UI in a real Chromium. `.ci/run` shows how to run these."""

import json
import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)

MOVING_AI_HEADER = "type octile\nheight 2\nwidth 3\nmap\n"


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


def paint(tab, size, *places):
    """Drags through `places` on the drawing of a grid with `size` rows and columns."""
    expect(tab).to_have_attribute("aria-busy", "false")
    box = tab.get_by_role("application").bounding_box()
    for index, (row, col) in enumerate(places):
        x = box["x"] + box["width"] * (col + 0.5) / size[1]
        y = box["y"] + box["height"] * (row + 0.5) / size[0]
        tab.page.mouse.move(x, y)
        if index == 0:
            tab.page.mouse.down()
    tab.page.mouse.up()


def paste(page, name, text, legend=""):
    tab = open_tab(page, name)
    tab.get_by_label("Legend").fill(legend)
    grid = tab.get_by_label("Or paste a grid")
    grid.fill(text)
    return tab, grid


@pytest.mark.parametrize(
    ("text", "legend", "painted"),
    [
        (".W.\n...", "", ".W.\n.W."),
        ('[".W.", "..."]', "", ".W.\n.W."),
        ("[[0,1,0],[0,0,0]]", "", "010\n010"),
        ("0;1;0\n0;0;0", "", "010\n010"),
        ("+|+\n+++", '{"wall": "|", "floor": "+"}', "+|+\n+|+"),
        ("[[0,17,0],[0,0,0]]", '{"wall": [17]}', "0,17,0\n0,17,0"),
        (MOVING_AI_HEADER + ".@.\n...", "", MOVING_AI_HEADER + ".@.\n.@."),
        ('{"grid": [0,1,0,0,0,0], "cols": 3}', "", '{"grid": [\n["0","1","0"],\n["0","1","0"]\n]}'),
    ],
)
def test_each_shape_is_painted_in_its_own_symbols_and_undone(page, refusals, text, legend, painted):
    refusals.append(422)
    tab, grid = paste(page, "Maze", text, legend)
    paint(tab, (2, 3), (1, 1))
    expect(grid).to_have_value(painted)
    expect(tab.get_by_role("status")).to_have_text("Not reachable: no route.")
    tab.get_by_role("button", name="Undo").click()
    expect(grid).to_have_value(text)
    expect(tab.get_by_role("status")).to_contain_text("Reachable in 3 steps")


def test_a_drag_paints_terrain_around_markers_and_a_range_shows_its_cost(page):
    tab, grid = paste(page, "Maze", "S...E")
    paint(tab, (1, 5), (0, 4))
    expect(tab.get_by_role("alert")).to_have_text("The goal stands there. Move it first.")
    tab.get_by_label("swamp").check()
    paint(tab, (1, 5), (0, 0), (0, 4))
    expect(grid).to_have_value("S~~~E")
    expect(tab.get_by_role("status")).to_have_text("Reachable in 4 steps, at a cost of 13.")
    tab.get_by_label("Show").select_option("range of 6")
    expect(tab.get_by_role("status")).to_have_text("Cells within a cost of 6: 2.")
    tab.get_by_label("goal").check()
    paint(tab, (1, 5), (0, 3))
    expect(grid).to_have_value("S~~E.")


def test_a_quick_drag_paints_a_straight_wall(page):
    tab, grid = paste(page, "Maze", ".......\n.......\n#......")
    paint(tab, (3, 7), (0, 0), (2, 6))
    expect(grid).to_have_value("###....\n..####.\n#....##")


def test_a_blank_floor_keeps_its_meaning_and_a_level_is_repaired(page):
    tab, grid = paste(page, "Dungeon", "@ #$\n  ##\n    ")
    expect(tab.get_by_role("listitem").last).to_have_text("The gold at row 0, column 3: it is behind walls.")
    paint(tab, (3, 4), (1, 0))
    expect(grid).to_have_value("@ #$\n# ##\n    ")
    tab.get_by_role("button", name="Repair the level").click()
    expect(tab.get_by_role("status")).to_have_text("The rogue can collect 1 of 1.")
    assert "." not in grid.input_value()


def test_work_outlives_an_example_a_reload_and_going_back(page, refusals):
    refusals.append(422)
    tab, grid = paste(page, "Maze", "++", '{"floor": "+"}')
    tab.get_by_label("Example").select_option("Walled in")
    expect(tab.get_by_label("Legend")).to_have_value("")
    tab.get_by_role("button", name="Undo").click()
    page.reload()
    page.get_by_role("link", name="API reference").click()
    page.go_back()
    expect(grid).to_have_value("++")
    expect(tab.get_by_role("status")).to_contain_text("Reachable in 1 step")


def test_a_dropped_utf16_file_is_read(page):
    tab = open_tab(page, "Maze")
    transfer = page.evaluate_handle(
        """(bytes) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], "maze.txt"));
            return transfer;
        }""",
        list("S.\r\n█E\r\n".encode("utf-16")),
    )
    tab.dispatch_event("drop", {"dataTransfer": transfer})
    expect(tab.get_by_role("status")).to_contain_text("Reachable in 2 steps")


def test_a_maze_is_edited_by_mouse_and_keyboard(page):
    tab = open_tab(page, "Maze")
    tab.get_by_label("Or paste a grid").fill("S..\n.#.\n..E")
    expect(tab.get_by_role("status")).to_contain_text("Reachable in 4 steps")
    paint(tab, (3, 3), (0, 1))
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
    expect(tab.locator(".blamed mark")).to_have_text("<")
    for text, blamed in [("[[0,0],[0,23]]", ["23"]), ("...\n.'.", ["'"]), ("...\n#.\n...", ["#", "."])]:
        tab.get_by_label("Or paste a grid").fill(text)
        expect(tab.locator(".blamed mark")).to_have_text(blamed)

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
