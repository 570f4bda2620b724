"""What all the playground's tabs share, and Swagger UI, in a real Chromium. `.ci/run` shows how to run these."""

import pytest
from interceptor import Interceptor
from pages import open_flight, open_tab
from playwright.sync_api import expect
from server import serving


@pytest.mark.parametrize("name", ["Maze", "Dungeon", "Traffic", "Lander"])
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


@pytest.mark.parametrize("server", [["--api-key", "open-sesame"]], indirect=True)
def test_a_key_is_used_even_if_a_request_without_it_is_still_under_way(page, refusals):
    refusals.append(401)
    listings = Interceptor(page, "**/lander/scenarios")
    listings.hold()
    tab = open_tab(page, "Lander")
    without_key = listings.take()
    page.get_by_label("This server needs an API key").fill("open-sesame")
    page.keyboard.press("Enter")
    without_key.continue_()
    expect(tab.get_by_role("status")).to_contain_text("Turn 0: flying")
    expect(page.get_by_label("This server needs an API key")).to_be_hidden()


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
        operation = try_out(page, name)
        operation.get_by_role("button", name="Execute").click()
        expect(operation.locator(".live-responses-table tbody .response-col_status")).to_have_text(status)


def try_out(page, name):
    operation = page.locator(f".opblock[id$={name}]")
    operation.locator(".opblock-summary-control").click()
    operation.get_by_role("button", name="Try it out").click()
    return operation


def test_swagger_ui_shows_a_drawing_and_explains_an_examples_id(page, refusals):
    refusals.append(404)
    page.goto("/swagger-ui/")
    operation = try_out(page, "maze_path")
    operation.locator("tr[data-param-name=format] select").select_option("svg")
    operation.get_by_role("button", name="Execute").click()
    expect(operation.get_by_alt_text("The drawing")).to_have_js_property("naturalWidth", 352)

    operation = try_out(page, "get_map")
    operation.get_by_placeholder("id").fill("58a2ec45-00d8-49e8-965e-e13a378241a5")
    operation.get_by_role("button", name="Execute").click()
    expect(operation.locator(".live-responses-table")).to_contain_text("an id from an example names none")
    expect(operation).to_contain_text('"status": 422')
    expect(operation).not_to_contain_text('"status": 0')


def test_a_page_on_another_origin_cannot_store_a_map(browser, binary, server):
    post = "url => fetch(url + '/maze/maps', {method: 'POST', mode: 'no-cors', body: '..'}).then(() => null)"
    page = browser.new_page()
    with serving(binary) as other_site:
        for origin, status in [(other_site.url, 403), (server.url, 201)]:
            page.goto(f"{origin}/healthz")
            with page.expect_response(f"{server.url}/maze/maps") as answer:
                page.evaluate(post, server.url)
            assert answer.value.status == status
    page.close()


@pytest.mark.parametrize("example", ["grid", "stored_map"])
def test_a_map_id_works_in_swagger_ui_under_either_example(page, server, example):
    map_id = server.post("/maze/maps", b"S.E").body["map_id"]
    page.goto("/swagger-ui/")
    operation = try_out(page, "maze_path")
    operation.get_by_placeholder("map_id").fill(map_id)
    operation.locator(".opblock-section-request-body .examples-select-element").select_option(example)
    operation.get_by_role("button", name="Execute").click()
    expect(operation.locator(".live-responses-table")).to_contain_text('"steps": 2')


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (375, 667)])
def test_swagger_ui_opens_with_the_main_operations_and_their_bodies_in_view(browser, server, width, height):
    page = browser.new_page(base_url=server.url, viewport={"width": width, "height": height}, is_mobile=width < 500)
    page.goto("/swagger-ui/")
    paths = ["/maze/reachable", "/roguelike/gold", "/lander/sessions", "/lander/step"]
    for index, path in enumerate(paths):
        operation = page.locator(".opblock").nth(index)
        expect(operation.locator(".opblock-summary-path")).to_have_attribute("data-path", path)
        operation.locator(".opblock-summary-control").click()
        body = operation.locator(".body-param__example")
        expect(body).to_be_visible()
        assert body.bounding_box()["y"] - operation.bounding_box()["y"] < height
    assert page.evaluate("() => document.documentElement.scrollWidth") == width
    page.close()


def test_swagger_ui_unfolds_the_query_parameters(page):
    page.goto("/swagger-ui/")
    operation = try_out(page, "roguelike_gold")
    operation.get_by_role("button", name="query parameters that the body can also hold").click()
    operation.locator("tr[data-param-name=explain] select").select_option("true")
    operation.get_by_role("button", name="Execute").click()
    expect(operation.locator(".live-responses-table")).to_contain_text('"status": "collected"')
