"""The playground neither loses nor changes the user's work."""

import json

import pytest
from interceptor import Interceptor
from pages import open_flight, paint, painted_text, paste, settle, shown_request
from playwright.sync_api import expect

NUMBERS = '{"rogue": [2], "floor": [5, 6], "wall": [1], "gold": [3]}'


def walls_in(tab):
    return sorted((edit["row"], edit["col"]) for edit in shown_request(tab).get("edits", []))


def test_a_marker_leaves_the_paint_under_it_as_it_was(page):
    tab, _ = paste(page, "Maze", "S....\n.....\n....E")
    paint(tab, (3, 5), (0, 2), (2, 2))
    paint(tab, (3, 5), (1, 2), brush="start")
    expect(tab.get_by_role("status")).to_contain_text("Reachable in 3 steps")
    paint(tab, (3, 5), (1, 0))
    expect(tab.get_by_role("status")).to_have_text("Not reachable: no route.")


def test_paint_and_its_brush_follow_a_cost_in_the_legend(page):
    tab, _ = paste(page, "Maze", "S.E", '{"costs": [{"symbols": "~", "cost": 3}]}')
    paint(tab, (1, 3), (0, 1), brush="~ costs 3")
    for cost in "", 9:
        tab.get_by_label("Legend").fill(f'{{"costs": [{{"symbols": "~", "cost": {cost}}}]}}')
    expect(tab.get_by_role("status")).to_contain_text("at a cost of 10.")
    expect(tab.get_by_role("radio", name="~ costs 9")).to_be_checked()


@pytest.mark.parametrize("text", ["S..\n...\n..E", "...\n...\n..."])
def test_paint_moves_with_its_row_and_says_when_it_goes_with_it(page, refusals, text):
    refusals.append(422)
    tab, grid = paste(page, "Maze", text)
    paint(tab, (3, 3), (1, 1))
    grid.press("Control+Home")
    page.keyboard.type("...\n")
    assert walls_in(tab) == [(2, 1)]
    expect(tab.get_by_role("listitem")).to_contain_text("stayed with its cells")

    for key in ["ArrowDown", "Shift+ArrowDown", "Delete"]:
        page.keyboard.press(key)
    assert walls_in(tab) == []
    expect(tab.get_by_role("listitem")).to_contain_text("is gone")


def test_a_painted_level_is_never_checked_without_its_paint(page, refusals):
    refusals.append(503)
    readings = Interceptor(page, "**/roguelike/gold")
    tab, _ = paste(page, "Dungeon", "@.$")
    paint(tab, (1, 3), (0, 1))
    settle(tab)
    readings.hold()
    page.reload()
    readings.take().fulfill(status=503, json={"status": 503, "code": "overloaded", "detail": "Too busy."})
    expect(tab.get_by_role("alert")).to_have_text("Too busy.")
    expect(tab.get_by_role("status")).to_be_empty()


@pytest.mark.parametrize(
    ("text", "legend", "repaired"),
    [
        ("@,.,#,$\n#,#,#,#", "", "@,.,.,$\n#,#,#,#"),
        ('[["@", "#", "$"]]', "", '[["@", ".", "$"]]'),
        (
            '{"moves": "cardinal", "grid": ["@#$"], "require": ["gold"]}',
            "",
            '{"moves": "cardinal", "grid": ["@.$"], "require": ["gold"]}',
        ),
        ("@.#$\n####", '{"floor": "^+"}', "@..$\n####"),
        ("@^#$\n####", '{"floor": "^+"}', "@^^$\n####"),
        ("######\n#@.#$#\n#.####\n###", "", "######\n#@..$#\n#.####\n###"),
        ("#,#,#,#,#,#\n#,@,,#,$,#\n#,#,#,#,#,#", "", "#,#,#,#,#,#\n#,@,,,$,#\n#,#,#,#,#,#"),
        ("[[2, 5, 5, 6, 1, 3]]", NUMBERS, "[[2, 5, 5, 6, 5, 3]]"),
        ("2 5 1 3", NUMBERS, "2 5 5 3"),
    ],
)
def test_a_repair_is_copied_in_the_form_that_the_level_came_in(page, refusals, text, legend, repaired):
    refusals.append(422)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab, grid = paste(page, "Dungeon", text, legend)
    tab.get_by_role("button", name="Repair the level").click()
    expect(grid).to_have_value(repaired)
    tab.locator(".painted-text").get_by_role("button", name="Copy").click()
    expect(tab.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("() => navigator.clipboard.readText()") == repaired
    tab.get_by_role("button", name="Undo").click()
    expect(grid).to_have_value(text)


def test_a_rogue_that_a_field_places_is_moved_and_not_painted_over(page):
    tab, _ = paste(page, "Dungeon", '{"start": {"row": 0, "col": 1}, "grid": ["@...$"]}')
    paint(tab, (1, 5), (0, 1))
    expect(tab.get_by_role("alert")).to_contain_text("The rogue stands there")
    paint(tab, (1, 5), (0, 3), brush="rogue")
    assert json.loads(painted_text(tab)) == {"start": {"row": 0, "col": 3}, "grid": ["@...$"]}


def test_a_dragged_monster_keeps_its_letter(page):
    tab, _ = paste(page, "Dungeon", "@$.D..")
    paint(tab, (1, 6), (0, 3), (0, 5), brush="monster")
    assert painted_text(tab) == "@$...D"


def test_one_link_is_removed(page):
    tab, _ = paste(page, "Maze", "S.#.#.E")
    paint(tab, (1, 7), (0, 1), (0, 3), brush="link")
    paint(tab, (1, 7), (0, 3), (0, 5))
    tab.get_by_role("button", name="Remove the link 0,1 to 0,3").click()
    assert [link["to"]["col"] for link in shown_request(tab)["links"]] == [5]


def test_nothing_is_not_copied(page):
    tab, status = open_flight(page)
    page.reload()
    expect(status).to_contain_text("Turn 0")
    expect(tab.get_by_role("button", name="Copy")).to_be_disabled()


def test_a_key_meant_for_one_thing_does_not_do_another(page):
    tab, status = open_flight(page)
    tab.get_by_label("Scenario").focus()
    for key in ["Tab", "ArrowUp", "ArrowUp", "Space"]:
        page.keyboard.press(key)
    expect(status).to_contain_text("Turn 3: flying")

    slider = tab.get_by_label("Earlier turn")
    slider.click(position={"x": slider.bounding_box()["width"] - 3, "y": 10})
    page.keyboard.press("ArrowLeft")
    expect(tab.get_by_role("button", name="Rewind")).to_have_text("Rewind to 2")
    expect(status).to_contain_text("Turn 3: flying")
