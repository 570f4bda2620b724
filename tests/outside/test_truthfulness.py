"""The playground says what is so, where it can be seen."""

import pytest
from interceptor import Interceptor
from pages import centre_of, open_flight, open_tab, paint, paste, settle, shown_request
from playwright.sync_api import expect


@pytest.mark.parametrize(("level", "verdict"), [("@.$.>", "passes"), ("@.$#>", "fails")])
def test_a_level_passes_or_fails_first(page, level, verdict):
    tab, _ = paste(page, "Dungeon", level)
    expect(tab.get_by_role("status")).to_have_text(f"The level {verdict}. The rogue can collect 1 of 1.")


def test_a_flow_field_names_its_range(page):
    tab, _ = paste(page, "Maze", '{"grid": "S........E", "max_cost": 2, "include": "flow"}')
    expect(tab.get_by_role("status")).to_have_text("Cells with a way to the start within a cost of 2: 3.")


def test_a_missing_drawing_has_its_reason(page, refusals):
    refusals.append(503)
    drawings = Interceptor(page, lambda url: "format=svg" in url)
    tab, grid = paste(page, "Maze", "S.E")
    settle(tab)
    drawings.hold()
    grid.fill("S..E")
    drawings.take().fulfill(status=503, json={"status": 503, "code": "overloaded", "detail": "Too busy."})
    expect(tab.get_by_role("listitem")).to_have_text("There is no drawing. Too busy.")


@pytest.mark.parametrize(
    ("text", "marked", "said"),
    [
        ("[[0,0,0],\n[0,0],\n[0,0,0]]", "0 0", "2 cells"),
        ("type octile\nheight 1\nwidth 2\nmap\n.?", "?", "Unknown symbol"),
        ("[[0,0,0],\n[0,l,0]]", "l", "line 2, column 4"),
        ("[[0,0]\n[0,0]]", "[", "line 2, column 1"),
        ('{"grid": ["..",], "cols": 2}', "]", "line 1, column 16"),
        ('{"grid": [0], cols: 2}', "c", "line 1, column 15"),
        ("[[0,0],", " ", "ends too soon"),
    ],
)
def test_a_typo_is_marked(page, refusals, text, marked, said):
    refusals.append(422)
    tab, _ = paste(page, "Maze", text)
    expect(tab.get_by_role("alert")).to_contain_text(said)
    assert tab.locator(".blamed mark").text_content() == marked


def test_an_expired_flight_stays_expired(page, server, refusals):
    refusals.append(404)
    tab, status = open_flight(page)
    assert server.fetch("DELETE", "/lander/sessions/" + page.url.split("session=")[1].split("&")[0]) == 204
    for name in "Maze", "Lander":
        page.get_by_role("tab", name=name).click()
    expect(tab.get_by_role("alert")).to_contain_text("has expired")
    expect(status).to_be_empty()
    for name in "Hold", "Hand over", "Rewind":
        expect(tab.get_by_role("button", name=name)).to_be_disabled()


def test_a_wait_is_shown_and_the_keys_pressed_during_it_are_not_flown(page):
    steps = Interceptor(page, "**/lander/step")
    tab, status = open_flight(page)
    steps.hold()
    for _ in range(10):
        page.keyboard.press("Space")
    expect(tab.get_by_text("Waiting for the server")).to_be_visible()
    page.wait_for_timeout(1500)
    steps.take().continue_()
    expect(tab.get_by_role("listitem")).to_contain_text("not flown")
    expect(status).to_contain_text("Turn 1: flying")


def test_the_picker_shows_the_map_that_is_flown_and_the_address_is_followed(page, server, refusals):
    refusals.append(422)
    tab = open_tab(page, "Maze").page.locator("#lander")
    picker = tab.get_by_label("Scenario")
    for scenario, shown in ("cave-4", ""), ("episode-3-1", "episode-3-1"):
        session = server.post("/lander/sessions", f'{{"scenario": "{scenario}"}}'.encode()).body
        page.evaluate(f"location.hash = 'lander?session={session['session_id']}'")
        expect(tab.get_by_role("status")).to_contain_text(f"x {session['state']['x']}, y {session['state']['y']}")
        expect(picker).to_have_value(shown)

    picker.select_option("hills")
    tab.get_by_label("Number").fill("-5")
    page.keyboard.press("Enter")
    expect(tab.get_by_role("alert")).to_be_visible()
    expect(tab.get_by_label("Number")).to_have_value("0")


def test_a_complaint_does_not_move_the_drawing(page):
    tab, _ = paste(page, "Maze", "S.E")
    settle(tab)
    before = centre_of(tab, (1, 3), (0, 1))
    paint(tab, (1, 3), (0, 0))
    expect(tab.get_by_role("alert")).to_be_visible()
    assert centre_of(tab, (1, 3), (0, 1)) == before


def test_on_a_phone_an_error_stands_by_its_control(phone):
    tab = open_tab(phone, "Maze")
    tab.get_by_text("Units and costs").tap()
    size = tab.get_by_label("Unit's size")
    size.fill("99")
    expect(tab.get_by_role("alert")).to_be_in_viewport()
    expect(size).to_be_in_viewport()
    assert 0 < tab.get_by_role("alert").bounding_box()["y"] - size.bounding_box()["y"] < 80


def test_on_a_phone_a_swipe_scrolls(phone):
    tab, _ = paste(phone, "Maze", "\n".join(["......."] * 7))
    settle(tab)
    x, y = centre_of(tab, (7, 7), (6, 3))
    before = phone.evaluate("scrollY")
    touch = phone.context.new_cdp_session(phone)
    for kind, rise in [("touchStart", 0), *[("touchMove", rise) for rise in range(10, 150, 10)]]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - rise}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    phone.wait_for_function(f"() => scrollY > {before} + 50")
    assert "edits" not in shown_request(tab)


def test_on_a_phone_the_flights_drawing_is_not_shrunk(phone):
    tab, _ = open_flight(phone)
    picture = tab.locator(".picture")
    expect(picture).to_have_js_property("complete", True)
    assert picture.evaluate("image => image.clientWidth / image.naturalWidth") > 0.9


def places_of_controls(tab):
    return tab.locator(".controls :is(button, select, input, textarea):not(.trouble *):visible").evaluate_all(
        "controls => controls.map(control => control.getBoundingClientRect()).map(box => [box.x + scrollX, box.y + scrollY].map(Math.round))"
    )


@pytest.mark.parametrize("device", ["page", "phone"])
def test_no_control_moves_when_a_flight_ends_or_fails(request, device, refusals):
    refusals.append(503)
    page = request.getfixturevalue(device)
    steps = Interceptor(page, "**/lander/step")
    tab, status = open_flight(page)
    tab.get_by_label("Scenario").select_option("episode-2-2")
    expect(status).to_contain_text("x 6500")
    before = places_of_controls(tab)
    steps.hold()
    tab.get_by_role("button", name="Hold").click()
    steps.take().fulfill(status=503, json={"status": 503, "code": "overloaded", "detail": "Too busy."})
    expect(tab.get_by_role("alert")).to_be_in_viewport()
    assert places_of_controls(tab) == before
    for _ in range(40):
        page.keyboard.press("Space")
    expect(status).to_contain_text("crashed")
    settle(tab)
    assert places_of_controls(tab) == before


def test_on_a_phone_a_failure_moves_no_control_and_can_be_tried_again(phone):
    questions = Interceptor(phone, "**/maze/path")
    tab = open_tab(phone, "Maze")
    settle(tab)
    expect(tab.locator(".picture")).to_have_js_property("complete", True)
    before = places_of_controls(tab)
    questions.hold()
    tab.get_by_label("Moves").select_option("king")
    questions.take().fulfill(status=503, json={"status": 503, "code": "overloaded", "detail": "Too busy."})
    expect(tab.get_by_role("alert")).to_have_text("Too busy.")
    assert places_of_controls(tab) == before
    tab.get_by_role("button", name="Try again").tap()
    expect(tab.get_by_role("status")).to_contain_text("Reachable")


def test_on_a_phone_a_monster_is_dragged_down(phone):
    tab, _ = paste(phone, "Dungeon", "@$.D\n....\n....")
    tab.get_by_role("radio", name="monster").check()
    settle(tab)
    (x, top), (_, bottom) = (centre_of(tab, (3, 4), (row, 3)) for row in (0, 2))
    touch = phone.context.new_cdp_session(phone)
    for step in range(9):
        finger = {"x": x, "y": top + (bottom - top) * step / 8}
        touch.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [finger]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(tab.locator(".painted-text pre")).to_have_text("@$..\n....\n...D")


def test_a_message_names_a_control_by_its_label(page, refusals):
    refusals.append(422)
    tab, _ = paste(page, "Maze", '{"grid": "S.E", "size": 99}')
    expect(tab.get_by_role("alert")).to_contain_text("In “Unit's size”: invalid value: integer 99,")
