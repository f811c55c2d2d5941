"""The page, as a visitor handles it."""

from playwright.sync_api import expect

import solver

TABBED = [game for game in solver.GAMES if game not in ("cube-misere", "qubic-misere")]


def phone(width=360, height=740):
    return {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}


def centre(element):
    """Where the element is now. A selector would follow it if it moved, and a pointer does not."""
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Visitor:
    def __init__(self, page, url):
        self.page = page
        self.url = url
        self.board = page.locator("#board")
        self.headline = page.locator("#headline")
        self.alert = page.locator("#alert")
        self.moves = page.locator("#moves button")
        self.lines = page.locator("#lines button")
        self.hint = page.locator("#hint-box")
        # Chromium logs each failed request as a console error, so tests name those they cause.
        self.expected_errors = []

    def open(self, address=""):
        self.page.goto(self.url + address)
        self.settle()

    def settle(self):
        expect(self.board).to_have_attribute("aria-busy", "false")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def enter(self, name):
        """By keyboard: around a dialog, a test's quick clicks could pass for a double click."""
        self.button(name).press("Enter")

    def store(self, items):
        self.open()
        self.page.evaluate(
            "items => (localStorage.clear(), Object.assign(localStorage, items))", items
        )
        self.page.goto(self.url)

    def second_tab(self):
        tab = Visitor(self.page.context.new_page(), self.url)
        tab.open()
        return tab

    def width(self):
        return self.page.evaluate("document.documentElement.scrollWidth")

    def go(self, name):
        link = self.page.get_by_role("link", name=name, exact=True)
        link.click()
        expect(link).to_have_attribute("aria-current", "true")

    def cell(self, name):
        return self.board.locator(f'[data-move="{name}"]')

    def position(self):
        self.settle()
        return solver.Position(self.board.get_attribute("data-position"))

    def expect_position(self, start, moves=""):
        position = solver.Position(start).play(*moves.split())
        expect(self.board).to_have_attribute("data-position", str(position))
        self.settle()

    def new_game(self, game="classic", opponent="human", first="X"):
        self.page.locator(f'[data-game="{game}"]').click()
        self.enter("New game")
        self.page.locator(f'[name="opponent"][value="{opponent}"]').check()
        self.page.locator(f'[name="first"][value="{first}"]').check()
        self.enter("Start")
        self.settle()

    def play(self, moves):
        for name in moves.split():
            self.cell(name).click()
            self.settle()

    def paste(self, text):
        self.enter("Paste or import")
        self.page.locator("#paste-text").fill(text)
        self.enter("Analyse")

    def hold_requests(self, route):
        """Keeps the page's requests to one route from the server, until the test lets them go."""
        held = []
        self.page.route(f"**/api/{route}", lambda request: held.append(request))
        return held
