import os
import shutil

import pytest

PROGRAMS = {
    # The shell opens no window for each test, which halves their time.
    "chromium": ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
    "firefox": ("firefox-esr", "firefox"),
}
BROWSER = os.environ.get("TTT_BROWSER", "chromium")
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
FIREFOX_SETTINGS = {
    "network.dns.disabled": True,  # The tests' servers are at 127.0.0.1, and nothing else is asked.
    "network.proxy.type": 0,
    "ui.prefersReducedMotion": 1,
}


@pytest.fixture(scope="module")  # Playwright's event loop must not outlive the browser tests.
def chromium():
    """The browser of the tests, which is Firefox if TTT_BROWSER says so."""
    path = next(filter(None, map(shutil.which, PROGRAMS[BROWSER])), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("TTT_REQUIRE_BROWSER") == "1" else pytest.skip
        give_up(f"no {BROWSER} on PATH to test the page in (Debian: {PROGRAMS[BROWSER][0]})")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        if BROWSER == "firefox":
            # This channel drives an ordinary Firefox, through WebDriver BiDi.
            yield playwright.firefox.launch(
                channel="moz-firefox", executable_path=path, firefox_user_prefs=FIREFOX_SETTINGS
            )
        else:
            yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
