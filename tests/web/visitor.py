"""The page, as a visitor handles it."""

from playwright.sync_api import expect

import solver


class Visitor:
    def __init__(self, page, url):
        self.page = page
        self.url = url
        self.board = page.locator("#board")
        self.headline = page.locator("#headline")
        self.alert = page.locator("#alert")
        self.moves = page.locator("#moves button")
        # Chromium logs each failed request as a console error, so tests name those they cause.
        self.expected_errors = []

    def open(self, address=""):
        self.page.goto(self.url + address)
        self.settle()

    def settle(self):
        expect(self.board).to_have_attribute("aria-busy", "false")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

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
        self.press("New game")
        self.page.locator(f'[name="opponent"][value="{opponent}"]').check()
        self.page.locator(f'[name="first"][value="{first}"]').check()
        self.press("Start")
        self.settle()

    def play(self, moves):
        for name in moves.split():
            self.cell(name).click()
            self.settle()

    def paste(self, text):
        self.press("Paste a position")
        self.page.locator("textarea").fill(text)
        self.press("Analyse")

    def hold_requests(self, route):
        """Keeps the page's requests to one route from the server, until the test lets them go."""
        held = []
        self.page.route(f"**/api/{route}", lambda request: held.append(request))
        return held
