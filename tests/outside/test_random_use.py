"""After each of a user's actions, in seeded random order, the playground agrees with itself and with the service."""

import json
import random
from urllib.parse import parse_qsl

import pytest
from pages import drag, open_flight, open_tab, run_in_shell, settle
from playwright.sync_api import expect

ACTIONS = 40
TEXTS = {
    "Maze": ["S...\n.#..\n...E", "S.X.\n..X.\n...E", "....\n.#..\n...E", "S..#.\n.....\n#..#E", "5,7,7\n7,9,9\n5,5,5"],
    "Dungeon": ["@..#$\n.g.#.\n...#.", "#....\n#.$g.\n#...>", "@....\n..h.$\n.E..."],
    "Traffic": [".....\n.#.#.\n.....", "....\n.X..\n...."],
}
# Each of these says that some work has gone, or why.
WORDS_FOR_A_LOSS = ["Undo brings", "is left out", "Repair:"]


def verdict_of(answer):
    """The words that the page must show for the service's answer."""
    if "code" in answer:
        return None
    if "ok" in answer:
        return f"The level {'passes' if answer['ok'] else 'fails'}. The rogue can collect {answer['gold']} of "
    if "results" in answer:
        return f": {sum('arrival' in result for result in answer['results'])} of {len(answer['results'])}."
    if "reachable" in answer:
        return f"Reachable in {answer['steps']} " if answer["reachable"] else "Not reachable"
    return f": {answer['reached']}."


class User:
    def __init__(self, page, name, seed):
        self.page, self.name, self.random = page, name, random.Random(seed)
        self.tab = open_tab(page, name)
        self.grid = self.tab.get_by_label("Or paste a grid")
        self.tab.locator("summary").click()
        self.paste()

    def button(self, name):
        return self.tab.get_by_role("button", name=name, exact=True)

    def seen(self):
        settle(self.tab)
        command = self.tab.locator(".curl").text_content()
        return {
            "text": self.grid.input_value(),
            "command": command,
            "request": json.loads(command.partition("-d '")[2][:-1] or "{}"),
            "has_paint": self.button("Clear paint").is_visible(),
            "has_choices": self.button("Forget that").is_visible(),
        }

    def paste(self):
        self.grid.fill(self.random.choice(TEXTS[self.name]))

    def cut_and_undo(self):
        if self.grid.input_value():
            for key in "Control+a", "Control+x", "Control+z":
                self.grid.press(key)

    def add_a_row(self):
        first_row = self.grid.input_value().partition("\n")[0]
        self.grid.press("Control+Home")
        self.page.keyboard.insert_text((first_row if "," in first_row else "." * len(first_row)) + "\n")

    def delete_a_row(self):
        if self.grid.input_value().count("\n") > 1:
            for key in "Control+Home", "Shift+ArrowDown", "Delete":
                self.grid.press(key)

    def paint(self):
        if self.tab.get_by_role("application").is_visible():
            rows = self.grid.input_value().splitlines()
            size = len(rows), len(rows[0].replace(",", ""))
            self.random.choice(self.tab.get_by_role("radio").all()).check()
            ends = [tuple(map(self.random.randrange, size)) for _ in range(self.random.choice([1, 2]))]
            drag(self.tab, size, *ends)

    def set_an_option(self):
        moves = self.tab.locator("[data-field=moves]")
        moves.select_option(self.random.choice(["", "cardinal", "king"]))

    def choose(self):
        choices = self.tab.locator(".choices > *").all()
        if choices and choices[0].is_visible():
            choice = self.random.choice(choices)
            for box in choice.locator("input").all():
                box.fill("1,2")
            (choice.locator("button") if choice.locator("input").count() else choice).click()

    def repair(self):
        if self.name == "Dungeon" and self.button("Repair the level").is_enabled():
            with self.page.expect_response(lambda response: '"repair"' in (response.request.post_data or "")):
                self.button("Repair the level").click()
            expect(self.tab.get_by_role("listitem").first).to_contain_text("Repair:")

    def undo(self):
        if self.grid.input_value().count("\n") and not self.is_first_text():
            self.button("Undo").click()

    def is_first_text(self):
        """One more Undo may lead back to the example, whose size `paint` cannot tell."""
        return len(json.loads(self.page.evaluate(f"sessionStorage['wayfare:{self.name.lower()}-drafts']"))) <= 2

    def reload(self):
        self.page.reload()
        self.tab.locator("details").evaluate("details => details.open = true")

    def check_verdict(self, seen):
        request = seen["request"]
        assert self.tab.locator("[data-field=moves]").input_value() == request.get("moves", "")
        if not isinstance(request["grid"], list):
            assert request["grid"] == seen["text"]
        if not seen["has_paint"]:
            assert not {"edits", "links", "units", "goal"} & set(request) and isinstance(request["grid"], str)
        if not seen["has_choices"]:
            assert not {"legend", "numbers", "goal"} & set(request)
        answer = run_in_shell(seen["command"])
        status = self.tab.get_by_role("status").text_content()
        if (verdict := verdict_of(answer)) is None:
            assert status == "" and self.tab.get_by_role("alert").is_visible()
        else:
            assert verdict in status or self.name == "Traffic" and "units" not in request


@pytest.mark.parametrize(("name", "seed"), [(name, seed) for name in TEXTS for seed in (0, 3)])
def test_a_grid_tab_says_what_its_request_gives_and_loses_nothing_in_silence(page, refusals, name, seed):
    refusals.append(422)
    user = User(page, name, seed)
    changing_nothing = [user.cut_and_undo, user.reload]
    keeping_or_saying = [user.paste, user.add_a_row, user.delete_a_row, user.set_an_option, user.repair]
    others = [*[user.paint] * 5, *[user.choose] * 3, user.undo]
    before = user.seen()
    for _ in range(ACTIONS):
        action = user.random.choice(changing_nothing + keeping_or_saying + others)
        action()
        after = user.seen()
        print(action.__name__, after)
        user.check_verdict(after)
        if action in changing_nothing:
            assert after == before
        elif action in keeping_or_saying:
            notes = " ".join(user.tab.get_by_role("listitem").all_text_contents())
            counts = [
                sum(len(seen["request"].get(key, [])) for key in ("edits", "links", "units"))
                for seen in (before, after)
            ]
            has_lost = counts[1] < counts[0] or any(before[key] > after[key] for key in ("has_paint", "has_choices"))
            is_refused = user.tab.get_by_role("alert").is_visible() and after["has_paint"]
            assert not has_lost or is_refused or any(words in notes for words in WORDS_FOR_A_LOSS)
        before = after


@pytest.mark.parametrize("seed", range(2))
def test_the_address_the_picker_and_the_flight_agree(page, seed):
    generator = random.Random(seed)
    tab, status = open_flight(page)
    picker, names = tab.get_by_label("Scenario"), ["episode-1", "episode-2-2", "episode-2-3"]
    actions = [
        lambda: page.keyboard.press(generator.choice(["Space", "ArrowUp", "ArrowLeft"])),
        lambda: picker.select_option(generator.choice(names)),
        lambda: page.evaluate(f"location.hash = 'lander?scenario={generator.choice(names)}'"),
        lambda: tab.get_by_role("button", name="New flight").click(),
        lambda: tab.get_by_role("button", name="Rewind").click(),
        lambda: [page.get_by_role("tab", name=name).click() for name in ("Maze", "Lander")],
    ]
    for _ in range(20):
        # These come too fast for the server to answer between them.
        for action in generator.choices(actions, k=generator.randint(1, 3)):
            action()
        page.wait_for_timeout(50)
        settle(tab)
        address, shown = dict(parse_qsl(page.url.partition("?")[2])), status.text_content()
        session = page.request.get(f"/lander/sessions/{address['session']}?history=true").json()
        assert shown.startswith(
            f"Turn {session['turn']}: flying at x {session['state']['x']}, y {session['state']['y']}"
        )
        assert picker.input_value() == address["scenario"]
        assert (
            page.request.get(f"/lander/scenarios/{address['scenario']}").json()["state"]
            == session["frames"][0]["state"]
        )
        if generator.random() < 0.3:
            page.reload()
            expect(status).to_have_text(shown)
