"""Paint and choices belong to the text that they were made for."""

import json

import pytest
from pages import open_tab, paint, painted_text, paste, settle, shown_request
from playwright.sync_api import expect

WALLED_MAP = "type octile\nheight 3\nwidth 5\nmap\n@@@@@\n@...@\n@@@@@"


@pytest.fixture
def refusals():
    return [422]


@pytest.mark.parametrize(
    ("name", "first", "choice", "second"),
    [
        ("Maze", "S.#.\n.X#.\n...E", "“X”: floor", "S.X.\n..X.\n..XE"),
        ("Maze", "[[5,7],[7,9]]", "The numbers are costs", "[[5,9],[7,9]]"),
        ("Dungeon", "####  ####\n#@..  ..$#\n####  ####", "Space: wall", "###  ###\n#@.  .$#\n###  ###"),
    ],
)
def test_a_choice_goes_with_its_text_and_comes_back_with_it(page, name, first, choice, second):
    tab, grid = paste(page, name, first)
    tab.get_by_role("button", name=choice).click()
    request = shown_request(tab)
    grid.fill(second)
    assert not {"legend", "numbers"} & set(shown_request(tab))
    expect(tab.get_by_role("listitem")).to_contain_text("went with it")
    grid.fill(first)
    assert shown_request(tab) == request


@pytest.mark.parametrize(
    ("name", "text", "label", "marker"),
    [("Maze", "...\n..E", "The start", "S"), ("Dungeon", "#..\n#.$", "The start", "@")],
)
def test_a_typed_start_follows_its_row_and_gives_way_to_a_typed_marker(page, name, text, label, marker):
    tab, grid = paste(page, name, text)
    tab.get_by_label(f"{label}, as row,column").fill("1,1")
    page.keyboard.press("Enter")
    settle(tab)
    grid.press("Control+Home")
    page.keyboard.insert_text("###\n")
    expect(tab.get_by_text("is at 2,1.")).to_be_visible()
    paint(tab, (3, 3), (1, 2), brush="start" if name == "Maze" else "rogue")
    expect(tab.get_by_text("is at 1,2.")).to_be_visible()
    settle(tab)

    for key in "Control+Home", "Shift+ArrowRight":
        grid.press(key)
    page.keyboard.insert_text(marker)
    expect(tab.get_by_role("listitem").first).to_contain_text("so yours is gone")
    assert "start" not in shown_request(tab)
    expect(tab.get_by_role("button", name="Forget that")).to_be_hidden()


def test_a_start_and_a_goal_are_both_kept(page):
    tab, _ = paste(page, "Maze", WALLED_MAP)
    tab.get_by_label("The start, as").fill("1,1")
    tab.get_by_label("The goal, as").fill("1,3")
    page.keyboard.press("Enter")
    expect(tab.get_by_role("status")).to_contain_text("Reachable in 2 steps")


def test_a_cut_that_is_undone_has_its_paint_and_undo_outlives_a_reload(page):
    tab, grid = paste(page, "Maze", "S..\n..E")
    paint(tab, (2, 3), (0, 1))
    for key in "Control+a", "Control+x", "Control+z":
        grid.press(key)
    expect(grid).to_have_value("S..\n..E")
    paint(tab, (2, 3), (1, 1))
    assert len(shown_request(tab)["edits"]) == 2
    page.reload()
    tab.get_by_role("button", name="Undo").click()
    assert len(shown_request(tab)["edits"]) == 1


def test_paint_never_keeps_an_old_cost(page):
    tab, _ = paste(page, "Maze", "S.E", '{"costs": [{"symbols": "~", "cost": 3}]}')
    status = tab.get_by_role("status")
    paint(tab, (1, 3), (0, 1), brush="~ costs 3")
    tab.get_by_label("Legend").fill("")
    expect(status).to_contain_text("at a cost of 2.")
    expect(tab.get_by_role("listitem")).to_contain_text("no cost for “~”")
    tab.get_by_label("Legend").fill('{"costs": [{"symbols": "^~", "cost": 5}]}')
    expect(status).to_contain_text("at a cost of 6.")
    paint(tab, (1, 3), (0, 1), brush="^ costs 5")
    expect(status).to_contain_text("at a cost of 2.")


def test_the_brushes_see_a_requests_own_edits(page):
    tab, _ = paste(page, "Maze", json.dumps({"grid": ["S.E"], "edits": [{"row": 0, "col": 1, "tile": "wall"}]}))
    paint(tab, (1, 3), (0, 1))
    expect(tab.get_by_role("status")).to_contain_text("Reachable in 2 steps")


def test_a_goal_on_a_wall_does_not_dig_it(page):
    tab, _ = paste(page, "Maze", "S.#.E")
    paint(tab, (1, 5), (0, 2), brush="goal")
    expect(tab.get_by_role("status")).to_have_text("Not reachable: goal blocked.")
    tab.get_by_label("Show").select_option("range")
    expect(tab.get_by_role("status")).to_have_text("Cells within a cost of 6: 2.")


@pytest.mark.parametrize(("brush", "places"), [("monster", [3, 5]), ("monster", [5]), ("rogue", [5]), ("exit", [5])])
def test_no_piece_takes_the_place_of_the_gold(page, brush, places):
    tab, _ = paste(page, "Dungeon", "@..D.$")
    paint(tab, (1, 6), *[(0, col) for col in places], brush=brush)
    expect(tab.get_by_role("alert")).to_contain_text("The gold stands there")
    expect(tab.get_by_role("status")).to_contain_text("0 of 1")


def test_a_monster_that_is_moved_by_keyboard_keeps_its_letter(page):
    tab, _ = paste(page, "Dungeon", "@$.D..")
    settle(tab)
    tab.get_by_role("radio", name="monster").check()
    tab.get_by_role("application").focus()
    for key in [*["ArrowRight"] * 3, "Enter", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    assert painted_text(tab) == "@$..D."


def test_an_example_says_that_it_took_the_paint_away(page):
    tab = open_tab(page, "Maze")
    paint(tab, (8, 15), (1, 1))
    tab.get_by_label("Example").select_option("Walled in")
    expect(tab.get_by_role("listitem")).to_contain_text("Undo brings them back")


def test_a_repair_keeps_the_paint_and_the_choices(page):
    tab, grid = paste(page, "Dungeon", "Crypt\n@..#$\n#####")
    tab.get_by_role("button", name="Drop the first line").click()
    paint(tab, (2, 5), (0, 1), brush="gold")
    settle(tab)
    tab.get_by_role("button", name="Repair the level").click()
    expect(grid).to_have_value("Crypt\n@$..$\n#####")
    expect(tab.get_by_role("status")).to_contain_text("2 of 2")
