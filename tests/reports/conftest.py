import pytest

from tests.reports.browser import DESKTOP, chromium, watched_page


# Playwright's event loop must be gone before other folders' tests start one of their own.
@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser):
    with watched_page(browser, viewport=DESKTOP) as opened:
        yield opened


@pytest.fixture
def show(page, tmp_path):
    def open_html(html):
        path = tmp_path / "index.html"
        path.write_bytes(html if isinstance(html, bytes) else html.encode())
        page.goto(path.as_uri())

    return open_html
