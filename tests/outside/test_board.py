"""<ttt-board>, from the installed package, on pages of other people."""

import re
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from outside.installing import ROOT, install_in
from playwright.sync_api import expect
from web.serving import serving_files
from web.visitor import phone

import solver

EXAMPLE = ROOT / "examples/web_page/index.html"
HEAD = """<!doctype html><html lang="en"><title>A page</title><link rel="icon" href="data:,">
<meta name="viewport" content="width=device-width, initial-scale=1">
<script type="module" src="node_modules/ttt-solver/board.js"></script>"""
LISTEN = """
    window.heard = [];
    for (const name of ["move", "end"])
      addEventListener(name, ({ detail }) => heard.push([name, detail]));
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = install_in(tmp_path_factory.mktemp("site"))
    shutil.copy(EXAMPLE, folder)
    with serving_files(folder) as served:
        yield folder, served.url


class Guest:
    def __init__(self, page, site):
        self.page = page
        self.folder, self.url = site
        self.board = page.locator("ttt-board")
        self.status = self.board.get_by_role("status")

    def open(self, body):
        (self.folder / "page.html").write_text(HEAD + body, "utf-8")
        self.page.goto(f"{self.url}page.html?{hash(body)}")
        self.settle()

    def settle(self):
        expect(self.board).to_have_attribute("aria-busy", "false")

    def cell(self, name):
        return self.board.locator(f'[data-move="{name}"]')

    def play(self, moves):
        for name in moves.split():
            self.cell(name).click()
            self.settle()

    def set(self, **settings):
        self.board.evaluate("(board, settings) => void Object.assign(board, settings)", settings)
        self.settle()

    def position(self):
        return solver.Position(self.board.get_attribute("data-position"))

    def heard(self):
        return self.page.evaluate("heard.splice(0)")


@pytest.fixture
def guest(chromium, site, request):
    with chromium.new_context(reduced_motion="reduce", **getattr(request, "param", {})) as context:
        page, errors = context.new_page(), []
        page.add_init_script(LISTEN)
        page.on("pageerror", lambda error: errors.append(str(error)))
        yield Guest(page, site)
    assert errors == []


EVERY_GAME = """async (board) => {
    const settled = async () => {
      while (board.ariaBusy === "true") await new Promise((resolve) => {
        const watcher = new MutationObserver(() => resolve(watcher.disconnect()));
        watcher.observe(board, { attributeFilter: ["aria-busy"] });
      });
    };
    const [outcomes, seen] = [new Set(), new Set()];
    board.hidden = true; // painting each position would take most of the time
    async function tryEveryMove({ position, outcome, legal_moves }) {
      if (outcome) outcomes.add(outcome);
      if (seen.has(position)) return;
      seen.add(position);
      for (const move of legal_moves) {
        board.position = position;
        board.restart();
        await settled();
        board.shadowRoot.querySelector(`[data-move="${move}"]`).click();
        await settled();
        await tryEveryMove(board.current);
      }
    }
    await tryEveryMove(board.current);
    return [...outcomes].sort();
}"""


def test_the_example_is_short_and_cannot_be_beaten(guest):
    assert len(EXAMPLE.read_text().splitlines()) < 20
    guest.page.goto(guest.url)
    guest.settle()
    assert guest.board.evaluate(EVERY_GAME) == ["O", "draw"]
    draws = [detail for _, detail in guest.heard() if detail.get("outcome") == "draw"]
    expect(guest.page.locator("output")).to_have_text(str(len(draws)))
    assert guest.page.workers


@pytest.mark.parametrize("guest", [phone()], indirect=True, ids=["phone"])
def test_every_game_is_played_by_touch(guest):
    guest.open(
        '<body style="display: grid; place-content: center">'
        '<ttt-board opponent="skill5" time="0.02"></ttt-board>'
    )
    for game in (*solver.GAMES, "6x7k4", "4x16k4"):
        guest.set(position=game)
        start = guest.position()
        move = start.legal_moves[-1]
        box = guest.cell(move).bounding_box()
        assert min(box["width"], box["height"]) >= 24
        assert guest.page.evaluate("document.documentElement.scrollWidth") == 360
        guest.cell(move).tap()
        guest.settle()
        [[_, ours], [_, theirs]] = guest.heard()
        after = start.play(move)
        assert ours == {"move": str(move), "cell": move, "by": "X", "position": str(after)}
        assert guest.position() == after.play(theirs["cell"])


def test_two_people_play_to_the_end_by_keyboard_and_again(guest):
    guest.open('<ttt-board position="classic-misere" moves="A1 B1"></ttt-board>')
    for key in ["Tab", "Enter", "ArrowDown", "Space", "Space", "ArrowUp", "ArrowRight", "Enter"]:
        guest.page.keyboard.press(key)
        guest.settle()
    expect(guest.status).to_have_text("X made a line. O wins.")
    heard = guest.heard()
    assert [detail.get("move") for _, detail in heard] == ["A2", "B2", "A3", None]
    assert heard[-1] == ["end", {"outcome": "O", "position": "classic-misere:XXX/OO./...:O"}]
    findings = Axe().run(guest.page).response["violations"]
    assert [found["id"] for found in findings if found["impact"] in ("serious", "critical")] == []
    for key in ("Tab", "Enter"):
        guest.page.keyboard.press(key)
    expect(guest.status).to_have_text("X to move.")
    assert guest.position() == solver.Position("classic-misere").play("A1", "B1")
    expect(guest.board.locator(".cell:focus")).to_have_count(1)


def test_settings_may_be_arrays_come_early_and_change(guest):
    cells = ["X", "X", None, "O", "O", None, None, None, None]
    guest.open(
        "<ttt-board analysis></ttt-board>"
        "<script>document.querySelector('ttt-board').moves = [0, 3, 1, 4]</script>"
    )
    expect(guest.board.locator(".value")).to_have_text(["W1", "D", "L2", "L2", "L2"])
    guest.set(moves=None, position=cells)
    guest.play("C1")
    guest.set(position=cells, analysis=False)  # neither starts the game again
    assert guest.position() == solver.Position(cells).play("C1")
    expect(guest.board.locator(".value")).to_have_count(0)
    guest.set(opponent="best")
    expect(guest.status).to_have_text("O wins.")
    guest.set(position="classic", side="O")
    expect(guest.status).to_have_text("Your turn, as O.")
    assert guest.position().cells.count("X") == 1


def test_a_puzzle_takes_back_each_move_that_is_proven_worse(guest):
    guest.open('<ttt-board position="XX./OO./..." puzzle analysis></ttt-board>')
    for move, words in [("B3", "B3 only draws."), ("C1", "C1 loses.")]:
        guest.play(move)
        expect(guest.status).to_contain_text(words)
        assert guest.position() == solver.Position("XX./OO./...")
    expect(guest.board.locator(".value")).to_have_count(0)
    guest.set(position="XX./O../..O")
    guest.play("B2")
    expect(guest.status).to_contain_text("another move wins sooner")
    guest.play("A3")
    expect(guest.status).to_have_text("A3 is right. You win!")
    assert [detail.get("correct") for _, detail in guest.heard()] == [*[False] * 3, True, None]
    guest.set(position="ultimate", time=0.02)
    guest.play("5-5")
    expect(guest.status).to_contain_text("5-5 could not be judged")
    assert guest.heard()[0][1]["correct"] is None


def test_a_page_styles_it_only_through_its_properties(guest):
    guest.open(
        "<style>button { background: red !important } "
        "ttt-board { --ttt-cell: #010203; --ttt-x: #040506; --ttt-size: 200px }</style>"
        '<div style="display: flex"><ttt-board moves="B2"></ttt-board></div>'
    )
    expect(guest.cell("A1")).to_have_css("background-color", "rgb(1, 2, 3)")
    expect(guest.cell("B2").locator(".mark")).to_have_css("stroke", "rgb(4, 5, 6)")
    assert 190 <= guest.board.bounding_box()["width"] <= 200


def test_a_fault_is_named_and_a_listener_may_restart(guest):
    guest.open("<ttt-board></ttt-board>")
    guest.set(position="<b>XXXXX....")
    expect(guest.status).to_contain_text("<")
    expect(guest.board.locator(".cell")).to_have_count(0)
    guest.set(position="XX./OO./...", opponent="nobody", side="O")
    expect(guest.status).to_contain_text("nobody")
    guest.set(side="X", opponent="best")
    guest.board.evaluate("board => board.addEventListener('end', () => board.restart())")
    guest.play("A3")
    expect(guest.status).to_have_text("Your turn, as X.")
    assert guest.position() == solver.Position("XX./OO./...")
    guest.page.route("**/ultimate-network.js", lambda route: route.abort())
    guest.set(position="ultimate", side="O")
    expect(guest.status).to_have_text("cannot load ultimate.network: it is missing or damaged")


def test_it_works_under_the_content_security_policy_of_the_manual(guest):
    policy = re.search(r"`(script-src [^`]*)`", (ROOT / "docs/javascript.md").read_text())[1]
    policy += "; img-src data:"  # for this page's own icon
    guest.open(
        f"""<meta http-equiv="Content-Security-Policy" content="default-src 'none'; {policy}">
        <ttt-board opponent="best" side="O"></ttt-board>"""
    )
    expect(guest.status).to_have_text("Your turn, as O.")
    expect(guest.board.locator(".pane")).to_have_css("display", "grid")
