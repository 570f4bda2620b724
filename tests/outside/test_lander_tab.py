"""The playground's Lander tab."""

from urllib.parse import parse_qsl

import pytest
from interceptor import Interceptor
from pages import open_flight, open_tab
from playwright.sync_api import expect
from server import serving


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
    steps = Interceptor(page, "**/lander/step")
    drawings = Interceptor(page, lambda url: "format=svg" in url)
    tab, status = open_flight(page)

    steps.hold()
    page.keyboard.press("ArrowUp")
    step = steps.take()
    step.fetch()
    step.abort()
    expect(tab.get_by_role("alert")).to_contain_text("did not answer")
    expect(status).to_contain_text("Turn 1: flying")

    drawings.hold()
    page.keyboard.press("ArrowLeft")
    drawings.take().abort()
    expect(status).to_contain_text("Turn 2: flying")
    page.keyboard.press("Space")
    expect(status).to_contain_text("Turn 3: flying")
    expect(tab.locator(".picture")).to_be_visible()


def test_the_choice_of_an_earlier_turn_stands_until_the_flight_moves_on(page, refusals):
    refusals.append("ERR_FAILED")
    steps = Interceptor(page, "**/lander/step")
    tab, status = open_flight(page)
    for _ in range(2):
        page.keyboard.press("Space")
    expect(status).to_contain_text("Turn 2: flying")

    steps.hold()
    page.keyboard.press("Space")
    tab.get_by_label("Earlier turn").fill("1")
    steps.take().abort()
    expect(tab.get_by_role("alert")).to_contain_text("did not answer")
    expect(tab.get_by_role("button", name="Rewind")).to_have_text("Rewind to 1")

    tab.get_by_role("button", name="Hold").click()
    expect(tab.get_by_role("button", name="Rewind")).to_have_text("Rewind to 3")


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


@pytest.mark.parametrize("is_reply_lost", [False, True])
@pytest.mark.parametrize("resume", ["␣ Hold", "↑ More power", "Hand over"])
def test_a_flight_goes_on_after_a_restart_with_each_turn_once(browser, binary, tmp_path, resume, is_reply_lost):
    store = ["--store", str(tmp_path / "flights.db")]
    with serving(binary, *store) as first:
        page = browser.new_page(base_url=first.url)
        steps = Interceptor(page, "**/lander/step")
        tab, status = open_flight(page)
        tab.get_by_label("Pilot").select_option("descent")
        page.keyboard.press("Space")
        expect(status).to_contain_text("Turn 1: flying")

        steps.hold()
        page.keyboard.press("Space")
        step = steps.take()
        if is_reply_lost:
            step.fetch()

    # Leaving `serving` killed the server, while the page still waits for its step.
    step.abort()
    expect(tab.get_by_role("alert")).to_contain_text("did not answer")
    expect(status).to_contain_text("Turn 1: flying")

    with serving(binary, *store, port=first.port):
        tab.get_by_role("button", name=resume).click()
        expect(status).to_contain_text("landed" if resume == "Hand over" else "Turn 2: flying")
        expect(tab.get_by_role("alert")).to_be_hidden()
    page.close()


def test_another_pilot_takes_over_at_once_even_while_the_planner_thinks(page):
    plans = Interceptor(page, "**/lander/plan")
    steps = Interceptor(page, "**/lander/step")
    tab, status = open_flight(page)
    pilots = []
    page.on("request", lambda request: request.url.endswith("/step") and pilots.append(request.post_data_json["pilot"]))

    # The first plan is never answered.
    plans.hold()
    tab.get_by_role("button", name="Hand over").click()
    plans.take()
    expect(status).to_have_text("The pilot is thinking…")

    steps.hold()
    tab.get_by_label("Pilot").select_option("descent")
    first_step = steps.take()
    tab.get_by_label("Pilot").select_option("planner")
    first_step.continue_()
    expect(status).to_contain_text("landed")
    assert pilots[0] == "descent"
    assert set(pilots[1:]) == {"planner"}


def test_a_control_that_is_reached_with_tab_keeps_its_keys_and_the_pilot_outlives_a_reload(page):
    tab, status = open_flight(page)
    tab.get_by_role("button", name="Hold").focus()
    for key in ["Space", "Tab", "ArrowDown", "Tab", "Tab"]:
        page.keyboard.press(key)
    expect(tab.get_by_label("Pilot")).to_have_value("descent")
    expect(tab.get_by_label("Earlier turn")).to_have_value("1")
    for key in ["ArrowLeft", "Tab", "Space"]:
        page.keyboard.press(key)
    expect(status).to_contain_text("Turn 0: flying")
    page.reload()
    expect(tab.get_by_label("Pilot")).to_have_value("descent")


def address_of(page):
    return dict(parse_qsl(page.url.partition("?")[2]))


def test_an_address_with_another_map_starts_that_flight_and_going_back_finds_the_first(page):
    tab, status = open_flight(page)
    page.keyboard.press("Space")
    expect(status).to_contain_text("Turn 1")
    first = address_of(page)
    page.evaluate("location.hash = 'lander?scenario=cave-3'")
    expect(status).to_contain_text("Turn 0")
    expect(tab.get_by_label("Number")).to_have_value("3")
    assert address_of(page)["session"] != first["session"]
    page.go_back()
    expect(status).to_contain_text("Turn 1")
    expect(tab.get_by_label("Scenario")).to_have_value("episode-1")


def test_the_picker_tells_apart_maps_with_one_surface_and_survives_a_failed_change(page, server, refusals):
    refusals.append(503)
    creations = Interceptor(page, "**/lander/sessions")
    session = server.post("/lander/sessions", b'{"scenario": "episode-2-3"}').body
    page.goto(f"/#lander?session={session['session_id']}")
    picker = page.get_by_label("Scenario")
    expect(picker).to_have_value("episode-2-3")
    creations.hold()
    picker.select_option("episode-1")
    creations.take().fulfill(status=503, json={"status": 503, "code": "overloaded", "detail": "Too busy."})
    expect(page.get_by_role("alert")).to_be_visible()
    expect(picker).to_have_value("episode-2-3")
    page.get_by_role("button", name="Try again").click()
    expect(picker).to_have_value("episode-1")


def test_a_second_handover_flies_the_new_flight(page):
    steps = Interceptor(page, "**/lander/step")
    tab, status = open_flight(page)
    first = address_of(page)["session"]
    tab.get_by_label("Pilot").select_option("descent")
    steps.hold()
    tab.get_by_role("button", name="Hand over").click()
    held = steps.take()
    for name in "New flight", "Hand over":
        tab.get_by_role("button", name=name).click()
    held.continue_()
    expect(status).to_contain_text("landed")
    assert address_of(page)["session"] != first
    assert page.request.get(f"/lander/sessions/{first}").json()["turn"] == 1


def test_keys_are_not_flown_after_a_stall_under_a_pilot(page):
    steps = Interceptor(page, "**/lander/step")
    tab, status = open_flight(page)
    tab.get_by_label("Pilot").select_option("descent")
    steps.hold()
    tab.get_by_role("button", name="Hand over").click()
    held = steps.take()
    for _ in range(5):
        page.keyboard.press("ArrowLeft")
    page.wait_for_timeout(1600)
    held.continue_()
    expect(tab.get_by_role("listitem")).to_contain_text("not flown")
    expect(status).to_contain_text("Turn 1: flying")


def test_a_key_that_lost_a_race_is_not_dropped_in_silence(page, refusals):
    refusals.append(409)
    tab, status = open_flight(page)
    assert page.request.post(
        "/lander/step", data={"session_id": address_of(page)["session"], "rotate": 0, "power": 0}
    ).ok
    page.keyboard.press("ArrowLeft")
    expect(tab.get_by_role("listitem")).to_contain_text("that key was not flown")
    expect(status).to_contain_text("Turn 1: flying")
