"""The playground's Maze and Dungeon tabs, on files as users bring them."""

import json
import os
from pathlib import Path

import pytest
from interceptor import Interceptor
from pages import centre_of, drag, open_tab, paint, paste, run_in_shell, settle, shown_request
from playwright.sync_api import expect

# Each is two rows of three cells, with a wall in the middle of the first row.
MAZES = [
    (".W.\n...", ""),
    ('[".W.", "..."]', ""),
    ("[[0,1,0],[0,0,0]]", ""),
    ("[[false,true,false],[false,false,false]]", ""),
    ("0,1,0,\n0,0,0,", ""),
    ("0;1;0\n0;0;0", ""),
    ('"0"\t"1"\t"0"\n"0"\t"0"\t"0"', ""),
    (". # .\n. . .", ""),
    ("  .W.\n  ...", ""),
    ("Level one\n.W.\n...", ""),
    ("2 3\n.W.\n...", ""),
    (",a,b,c\n1,0,1,0\n2,0,0,0", ""),
    ("+|+\n+++", '{"wall": "|", "floor": "+"}'),
    ("[[0,17,0],[0,0,0]]", '{"wall": [17]}'),
    ("type octile\nheight 2\nwidth 3\nmap\n.@.\n...", ""),
    ('{"grid": [0,5,0,0,0,0], "cols": 3, "legend": {"floor": [0], "other": "wall"}}', ""),
    ('{"grid": "1 0 1\\n1 1 1", "numbers": "costs"}', ""),
]


@pytest.mark.parametrize(("text", "legend"), MAZES)
def test_painting_changes_only_its_cell_and_never_the_text(page, refusals, text, legend):
    refusals.append(422)
    tab, grid = paste(page, "Maze", text, legend)
    status = tab.get_by_role("status")
    paint(tab, (2, 3), (1, 1))
    expect(status).to_have_text("Not reachable: no route.")
    assert shown_request(tab)["edits"] == [{"row": 1, "col": 1, "tile": "wall"}]
    paint(tab, (2, 3), (1, 0), brush="goal")
    expect(status).to_contain_text("Reachable in 1 step")
    expect(grid).to_have_value(text)
    for _ in range(2):
        tab.get_by_role("button", name="Undo").click()
    expect(status).to_contain_text("Reachable in 3 steps")


@pytest.mark.parametrize(
    ("text", "legend", "painted"),
    [
        ("@ $\n# #", "", "@#$\n# #"),
        ("Level one\n@.$\n#.#", "", "Level one\n@#$\n#.#"),
        ("@,.,$\n#,.,#", "", "@,#,$\n#,.,#"),
        ('["@.$", "#.#"]', "", '["@#$", "#.#"]'),
        ("P_G\nX_X", '{"rogue": "P", "floor": "_", "gold": "G", "wall": "X"}', "PXG\nX_X"),
        ("@.$\n#.#", '{"wall": "|", "monster": "#"}', "@|$\n#.#"),
        ("@.$\n#.#", '{"gold": "#"}', "@~$\n#.#"),
        (
            "[[2,0,30],[17,0,17]]",
            '{"rogue": [2], "gold": [30], "wall": [17], "other": "floor"}',
            "[[2,17,30],[17,0,17]]",
        ),
        (
            '{"grid": ".,.,$\\n#,.,#", "start": {"row": 0, "col": 0}}',
            "",
            '{"grid": ".,#,$\\n#,.,#", "start": {"row": 0, "col": 0}}',
        ),
    ],
)
def test_a_dungeon_is_painted_in_its_legends_symbols(page, refusals, text, legend, painted):
    refusals.append(422)
    tab, grid = paste(page, "Dungeon", text, legend)
    paint(tab, (2, 3), (0, 1))
    settle(tab)
    assert tab.locator(".painted-text pre").text_content() == painted
    expect(tab.get_by_role("alert")).to_be_hidden()
    expect(grid).to_have_value(text)


def test_the_ends_of_a_moving_ai_map_are_moved_with_their_brushes(page):
    folder = Path(os.environ.get("SHARED_DIR", "../shared"), "grids/movingai")
    query = (folder / "Berlin_0_256.map.scen").read_text().splitlines()[300].split()
    start_col, start_row, goal_col, goal_row = map(int, query[4:8])
    page.set_viewport_size({"width": 1800, "height": 1400})
    tab, _ = paste(page, "Maze", (folder / "Berlin_0_256.map").read_text())
    paint(tab, (256, 256), (start_row, start_col), brush="start")
    paint(tab, (256, 256), (goal_row, goal_col), brush="goal")
    expect(tab.get_by_role("status")).to_contain_text(f"at a cost of {round(float(query[8]), 2)}.")


def test_the_controls_show_a_pasted_requests_fields_and_then_rule(page):
    tab = open_tab(page, "Maze")
    status = tab.get_by_role("status")
    tab.get_by_label("Moves").select_option("octile")
    ends = {"start": {"row": 0, "col": 1}, "goal": {"row": 3, "col": 4}}
    request = {"grid": ["_____"] * 4, "legend": {"floor": "_"}, "moves": "king", "within": 1, **ends}
    tab.get_by_label("Or paste a grid").fill(json.dumps(request))
    expect(status).to_contain_text("Reachable in 2 steps")
    expect(tab.get_by_label("Moves")).to_have_value("king")
    expect(tab.get_by_label("Legend")).to_have_value('{"floor":"_"}')
    expect(tab.get_by_label("Stop within")).to_be_visible()

    tab.get_by_label("Moves").select_option("default")
    expect(status).to_contain_text("Reachable in 5 steps")
    tab.get_by_label("Stop within").fill("")
    paint(tab, (4, 5), (3, 3), brush="start")
    expect(status).to_contain_text("Reachable in 1 step")

    tab.get_by_label("Or paste a grid").fill('{"grid": "____", "legend": {"floor": "_"}, "max_cost": 2}')
    expect(status).to_have_text("Cells within a cost of 2: 3.")
    expect(tab.get_by_label("Show")).to_have_value("range")


def test_each_cost_in_a_legend_has_a_brush(page, refusals):
    refusals.append(422)
    costs = [{"symbols": "~", "cost": 3}, {"symbols": "^", "cost": 7.5}]
    tab, _ = paste(page, "Maze", "S...E", json.dumps({"costs": costs}))
    paint(tab, (1, 5), (0, 1), brush="~ costs 3")
    paint(tab, (1, 5), (0, 2), brush="^ costs 7.5")
    expect(tab.get_by_role("status")).to_have_text("Reachable in 4 steps, at a cost of 12.5.")


@pytest.mark.parametrize(
    ("text", "legend"),
    [
        ("G...S.G", '{"start": "S", "goal": "G"}'),
        ('{"grid": "....S..", "goals": [{"row": 0, "col": 0}, {"row": 0, "col": 6}]}', ""),
    ],
)
def test_of_several_goals_the_route_leads_to_the_nearest(page, refusals, text, legend):
    refusals.append(422)
    tab, _ = paste(page, "Maze", text, legend)
    expect(tab.get_by_role("status")).to_contain_text("cost of 2. The nearest goal is at row 0, column 6.")


def test_a_drag_paints_terrain_around_markers_and_a_range_shows_its_cost(page):
    tab, _ = paste(page, "Maze", "S...E")
    status = tab.get_by_role("status")
    paint(tab, (1, 5), (0, 4))
    expect(tab.get_by_role("alert")).to_have_text("The goal stands there. Move it first.")
    paint(tab, (1, 5), (0, 0), (0, 4), brush="swamp")
    expect(status).to_have_text("Reachable in 4 steps, at a cost of 13.")
    paint(tab, (1, 5), (0, 3))
    expect(status).to_have_text("Reachable in 4 steps, at a cost of 10.")
    tab.get_by_label("Show").select_option("range")
    expect(status).to_have_text("Cells within a cost of 6: 2.")


def test_a_quick_drag_paints_the_same_straight_wall_in_both_worlds(page):
    wall = "###....\n..####.\n@....##"
    tab, _ = paste(page, "Dungeon", ".......\n.......\n@......")
    for _ in range(2):
        paint(tab, (3, 7), (0, 0), (2, 6))
        expect(tab.locator(".painted-text pre")).to_have_text(wall)
    tab, _ = paste(page, "Maze", "......E\n.......\nS......")
    paint(tab, (3, 7), (0, 0), (2, 6))
    walls = {(row, col) for row, line in enumerate(wall.split()) for col, symbol in enumerate(line) if symbol == "#"}
    assert {(edit["row"], edit["col"]) for edit in shown_request(tab)["edits"]} == walls


def test_a_link_is_made_by_a_drag_or_by_two_clicks(page):
    tab, _ = paste(page, "Maze", "S.#.#.E")
    paint(tab, (1, 7), (0, 1), (0, 3), brush="link")
    paint(tab, (1, 7), (0, 3))
    expect(tab.get_by_role("listitem")).to_have_text("Now pick the link's other end.")
    paint(tab, (1, 7), (0, 5))
    expect(tab.get_by_role("status")).to_contain_text("Reachable in 4 steps")


def test_painting_keeps_up_while_no_answer_comes(page):
    questions = Interceptor(page, "**/maze/**")
    tab, _ = paste(page, "Maze", "S....\n.....\n....E")
    settle(tab)
    questions.hold()
    for row in range(2):
        drag(tab, (3, 5), (row, 2))
    expect(tab.locator(".stroke")).to_have_count(2)
    questions.release()
    drag(tab, (3, 5), (2, 2))
    expect(tab.get_by_role("status")).to_have_text("Not reachable: no route.")
    expect(tab.locator(".stroke")).to_have_count(0)


def test_a_pinch_zooms_and_one_finger_paints(browser, server):
    page = browser.new_page(base_url=server.url, has_touch=True, is_mobile=True, viewport={"width": 390, "height": 800})
    tab, _ = paste(page, "Maze", "S......\n.......\n......E")
    settle(tab)
    page.touchscreen.tap(*centre_of(tab, (3, 7), (0, 3)))
    assert len(shown_request(tab)["edits"]) == 1

    x, y = centre_of(tab, (3, 7), (1, 3))
    touch = page.context.new_cdp_session(page)
    for kind, gap in [("touchStart", 20), *[("touchMove", gap) for gap in range(25, 90, 5)]]:
        fingers = [{"x": x - gap, "y": y, "id": 0}, {"x": x + gap, "y": y, "id": 1}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("() => visualViewport.scale > 1.5")
    assert len(shown_request(tab)["edits"]) == 1
    page.close()


def test_a_double_click_makes_one_repair_in_the_legends_symbols_and_lists_it(page, refusals):
    refusals.append(422)
    tab, _ = paste(page, "Dungeon", "P_XG\nXXXX", '{"rogue": "P", "floor": "_", "gold": "G", "wall": "X", "exit": "."}')
    expect(tab.get_by_role("listitem").last).to_have_text("The gold at row 0, column 3: it is behind walls.")
    repairs = []
    page.on("request", lambda request: '"repair"' in (request.post_data or "") and repairs.append(request))
    tab.get_by_role("button", name="Repair the level").dblclick()
    expect(tab.get_by_role("status")).to_contain_text("The rogue can collect 1 of 1.")
    expect(tab.get_by_role("listitem").first).to_have_text("Repair: dug the wall at row 0, column 2.")
    expect(tab.locator(".painted-text pre")).to_have_text("P__G\nXXXX")
    expect(tab.get_by_role("button", name="Repair the level")).to_be_disabled()
    assert len(repairs) == 1


def test_a_levels_rules_and_moves_are_checked_and_repaired(page):
    tab, _ = paste(page, "Dungeon", "@#.\n#$#\n###")
    status = tab.get_by_role("status")
    expect(status).to_contain_text("The rogue can collect 1 of 1.")
    tab.get_by_text("Rules and moves").click()
    tab.get_by_label("Moves").select_option("cardinal")
    tab.get_by_label("have an exit").check()
    expect(status).to_contain_text("The rogue can collect 0 of 1.")
    tab.get_by_role("button", name="Repair the level").click()
    expect(status).to_contain_text("The rogue can collect 1 of 1.")
    expect(tab.get_by_text("The level has no exit.")).to_be_visible()


@pytest.mark.parametrize("name", ["Maze", "Dungeon", "Traffic"])
def test_every_example_is_answered_and_drawn(page, name):
    tab = open_tab(page, name)
    examples = tab.get_by_label("Example")
    for example in examples.locator("option").all_text_contents()[1:]:
        examples.select_option(example)
        settle(tab)
        expect(tab.get_by_role("application")).to_be_visible()


def test_all_work_outlives_an_example_a_reload_and_going_back(page, refusals):
    refusals.append(422)
    tab, grid = paste(page, "Maze", "++++\n++++\n++++", '{"floor": "+"}')
    tab.get_by_label("Moves").select_option("king")
    tab.get_by_label("Show").select_option("flow field")
    tab.get_by_text("Units and costs").click()
    tab.get_by_label("Unit's size").fill("2")
    paint(tab, (3, 4), (2, 3), brush="swamp")
    request = shown_request(tab)

    tab.get_by_label("Example").select_option("Walled in")
    expect(tab.get_by_label("Legend")).to_have_value("")
    tab.get_by_role("button", name="Undo").click()
    page.reload()
    page.get_by_role("link", name="API reference").click()
    page.go_back()
    expect(grid).to_have_value("++++\n++++\n++++")
    for label, value in ("Moves", "king"), ("Show", "flow"), ("Unit's size", "2"):
        expect(tab.get_by_label(label)).to_have_value(value)
        expect(tab.get_by_label(label)).to_be_visible()
    expect(tab.get_by_role("radio", name="swamp")).to_be_checked()
    assert shown_request(tab) == request


def test_typing_keeps_the_paint_and_another_grid_does_not(page):
    tab, grid = paste(page, "Maze", "S..\n..E")
    paint(tab, (2, 3), (0, 1))
    grid.press("Control+End")
    page.keyboard.insert_text("\n...")
    assert len(shown_request(tab)["edits"]) == 1
    grid.fill("S.E")
    assert "edits" not in shown_request(tab)


@pytest.mark.parametrize("side", [4, 400])
def test_the_copied_command_gives_the_answer_to_the_latest_change(page, side):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    questions = Interceptor(page, "**/maze/path")
    tab, _ = paste(page, "Maze", "\n".join(["." * side] * side), '{"wall": "\'"}')
    settle(tab)
    questions.hold()
    tab.get_by_label("Moves").select_option("king")
    tab.get_by_role("button", name="Copy").click()
    questions.take().continue_()
    expect(tab.get_by_role("button", name="Copied")).to_be_visible()
    command = page.evaluate("() => navigator.clipboard.readText()")
    assert run_in_shell(command)["steps"] == side - 1
    expect(tab.get_by_role("status")).to_contain_text(f"Reachable in {side - 1} steps")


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
    tab, _ = paste(page, "Maze", "S..\n.#.\n..E")
    paint(tab, (3, 3), (0, 1))
    for key in ["ArrowLeft", "ArrowDown", "Enter"]:
        page.keyboard.press(key)
    expect(tab.get_by_role("status")).to_have_text("Not reachable: no route.")
    page.wait_for_function("() => document.querySelector('#maze .picture').naturalWidth > 0")


def test_an_error_points_at_its_cell_and_markup_stays_text(page, refusals):
    refusals.append(422)
    tab = open_tab(page, "Maze")
    tab.get_by_label("Or paste a grid").fill("...\n.<.")
    expect(tab.locator(".blamed mark")).to_have_text("<")
    for text, blamed in [("[[0,0],[0,23]]", ["23"]), ("...\n.'.", ["'"]), ("...\n#.\n...", ["#."])]:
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


@pytest.mark.parametrize(
    ("name", "text", "blamed", "choice", "answer"),
    [
        ("Maze", "#####\nSxxxE\n#####", "x", "“x”: floor", "Reachable in 4 steps"),
        ("Maze", "    S  \n    ###\n    E  ", "S", "A row has 3 cells", "Not reachable"),
        ("Maze", "[[1,0],[1,1]]", "1", "“1”: floor; “0”: wall", "Reachable in 2 steps"),
        ("Maze", "[[5,7],[7,9]]", "5", "The numbers are costs", "cost of 16"),
        ("Dungeon", "Crypt\n@...$\n#####", "Crypt", "Drop the first line", "1 of 1"),
        ("Dungeon", "####  ####\n#@..  ..$#\n####  ####", " ", "Space: wall", "0 of 1"),
        ("Dungeon", "#######\n#@$.#E#\n#######", "E", "“E”: exit", "1 of 1"),
    ],
)
def test_a_refusal_is_shown_at_its_cell_and_settled_there(page, refusals, name, text, blamed, choice, answer):
    refusals.append(422)
    tab, grid = paste(page, name, text)
    settle(tab)
    assert tab.locator(".blamed mark").text_content() == blamed
    tab.get_by_role("button", name=choice).click()
    expect(tab.get_by_role("status")).to_contain_text(answer)
    expect(tab.get_by_role("group", name="Ways to settle it")).to_be_hidden()
    expect(grid).to_have_value(text)


def test_a_missing_end_is_typed_in_shown_and_not_kept_for_another_grid(page, refusals):
    refusals.append(422)
    tab, grid = paste(page, "Maze", "S..\n...")
    tab.get_by_label("The goal, as row,column").fill("0,2")
    page.keyboard.press("Enter")
    expect(tab.get_by_role("status")).to_contain_text("Reachable in 2 steps")
    expect(tab.get_by_text("The goal is at 0,2.")).to_be_visible()
    grid.fill("...\n...")
    expect(tab.get_by_role("status")).to_contain_text("Reachable in 3 steps")
    expect(tab.get_by_role("button", name="Forget that")).to_be_hidden()
