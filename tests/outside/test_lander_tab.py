"""The playground's Lander tab."""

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
