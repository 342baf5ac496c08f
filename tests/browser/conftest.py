import pytest
from playwright.sync_api import expect

from tests.support import PATIENCE
from tests.support.browser import PHONE, Visitor, chromium

expect.set_options(timeout=1000 * PATIENCE)


@pytest.fixture(scope="session")
def browser():
    with chromium(is_light=True) as running:
        yield running


@pytest.fixture
def arrive(browser):
    """Makes visitors, and afterwards checks that nothing went wrong for any of them."""
    visitors = []

    def new(server, **options):
        visitors.append(Visitor(browser, server.url, **options))
        return visitors[-1]

    yield new
    for each in visitors:
        each.context.close()
    assert not [problem for each in visitors for problem in each.problems]


@pytest.fixture(scope="session")
def shared_tab(browser, server):
    return Visitor(browser, server.url)


@pytest.fixture
def visitor(shared_tab):
    """A stranger in a tab that has compiled the app's scripts before, which halves a load.

    A test that adds listeners, routes or scripts to its tab must `arrive` in one of its own.
    """
    yield shared_tab
    assert not shared_tab.start_afresh()


@pytest.fixture
def phone(visitor):
    visitor.page.set_viewport_size(PHONE)
    return visitor
