"""The playground's controls for kinds, edges, hexagons, sight and traffic."""

import json

import pytest
from pages import open_tab, paint, paste, run_in_shell, settle, shown_request
from playwright.sync_api import expect


def test_a_profile_makes_a_walker_a_boat(page):
    tab, _ = paste(page, "Maze", "S~~E", '{"costs": [{"symbols": "~", "kind": "water", "cost": 0}]}')
    status = tab.get_by_role("status")
    expect(status).to_have_text("Not reachable: no route.")
    tab.get_by_role("spinbutton", name="water").fill("2")
    expect(status).to_have_text("Reachable in 3 steps, at a cost of 5.")


def test_a_ledge_leads_one_way_and_a_thin_wall_neither(page):
    tab, _ = paste(page, "Maze", "S..E")
    status = tab.get_by_role("status")
    paint(tab, (1, 4), (0, 2), (0, 1), brush="ledge")
    expect(status).to_have_text("Not reachable: no route.")
    paint(tab, (1, 4), (0, 1))
    expect(tab.locator(".first-end")).to_be_visible()
    paint(tab, (1, 4), (0, 2))
    expect(status).to_contain_text("Reachable in 3 steps")
    paint(tab, (1, 4), (0, 1), (0, 2), brush="thin wall")
    assert shown_request(tab)["edits"] == [{"row": 0, "col": 1, "side": "right", "edge": "wall"}]


def test_a_clear_shot_and_any_angle_have_controls(page):
    tab, _ = paste(page, "Maze", json.dumps({"grid": ["S..#.E", "......"], "within": 4}))
    tab.get_by_label("Needs a clear shot").check()
    tab.get_by_label("Moves").select_option("any angle")
    expect(tab.get_by_role("status")).to_have_text("Reachable in 1 segment, at a cost of 2.24.")


@pytest.mark.parametrize("moves", ["hex_odd_r", "hex_even_r", "hex_odd_q", "hex_even_q", "hex_axial"])
def test_a_click_on_a_hexagon_picks_the_one_that_the_service_drew_there(page, moves):
    request = {"grid": ["S....", ".....", ".....", "....E"], "moves": moves}
    tab, _ = paste(page, "Maze", json.dumps(request))
    for row, col in (1, 4), (2, 1), (3, 0):
        settle(tab)
        # The drawing's last mark for a start is at that cell's centre.
        drawn = page.request.post("/maze/distances?format=svg", data={**request, "start": {"row": row, "col": col}})
        x, y = page.evaluate(
            """(svg) => {
                const grid = new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("g[transform]");
                const dot = [...grid.querySelectorAll("circle")].pop();
                const { a, e, f } = grid.transform.baseVal.consolidate().matrix;
                return [e + a * dot.cx.baseVal.value, f + a * dot.cy.baseVal.value];
            }""",
            drawn.text(),
        )
        corner = tab.locator(".picture").bounding_box()
        page.mouse.click(corner["x"] + x + 12, corner["y"] + y - 12)
        assert shown_request(tab)["edits"][-1] == {"row": row, "col": col, "tile": "wall"}


def dots(tab):
    return tab.locator(".board circle").evaluate_all(
        "dots => dots.map(dot => [dot.cy.baseVal.value - 0.5, dot.cx.baseVal.value - 0.5])"
    )


def test_units_are_placed_played_paused_and_scrubbed(page):
    tab, _ = paste(page, "Traffic", "....\n#.##")
    status = tab.get_by_role("status")
    expect(status).to_contain_text("Place a unit")
    paint(tab, (2, 4), (0, 0), (0, 3))
    for end in (0, 3), (0, 0):
        paint(tab, (2, 4), end)
    expect(status).to_contain_text("2 of 2")
    plan = run_in_shell(tab.locator(".curl").text_content())

    tab.get_by_role("slider").fill("2")
    assert dots(tab) == [[result["path"][2][axis] for axis in ("row", "col")] for result in plan["results"]]
    tab.get_by_role("button", name="Play").click()
    expect(tab.locator(".tick-count")).to_have_text(f"{plan['ticks']} of {plan['ticks']}")
    expect(tab.get_by_role("button", name="Play")).to_be_visible()
    assert dots(tab) == [[0, 3], [0, 0]]

    paint(tab, (2, 4), (0, 0), brush="wall")
    expect(tab.get_by_role("alert")).to_contain_text("The unit stands there")
    paint(tab, (2, 4), (0, 0), brush="unit")
    expect(status).to_contain_text("1 of 1")


def test_a_hundred_scattered_units_all_arrive(page):
    tab = open_tab(page, "Traffic")
    tab.get_by_role("button", name="Scatter 100").click()
    expect(tab.get_by_role("status")).to_contain_text("106 of 106")
    tab.get_by_role("button", name="Play").click()
    expect(tab.locator(".tick-count")).not_to_contain_text("0 of")
    tab.get_by_role("button", name="Pause").click()
    paused = dots(tab)
    page.wait_for_timeout(300)
    assert dots(tab) == paused
    assert len({tuple(dot) for dot in paused}) == 106
