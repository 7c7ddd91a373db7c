"""A real browser that notices errors and requests."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 900}


@contextmanager
def chromium():
    """The one on PATH, or else Playwright's own."""
    with sync_playwright() as playwright:
        program = shutil.which("chromium") or playwright.chromium.executable_path
        if not Path(program).exists():
            pytest.skip("needs Chromium: install it, or run `playwright install chromium`")
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@contextmanager
def watched_page(browser, **options):
    """Fails if a page logs an error, opens an alert or asks for anything but its own file."""
    page = browser.new_page(**options)
    page.set_default_timeout(15_000)
    troubles = []
    page.on("pageerror", troubles.append)
    page.on("console", troubles.append)
    page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: _is_local(request) or troubles.append(request.url))
    yield page
    page.close()
    assert not troubles, [str(trouble) for trouble in troubles]


def _is_local(request):
    own_file = request.is_navigation_request() and request.url.startswith("file:")
    return own_file or request.url.startswith("blob:")


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
