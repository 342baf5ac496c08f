import pytest
from playwright.sync_api import expect

from tests.support import PATIENCE
from tests.support.browser import Visitor, chromium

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


@pytest.fixture
def visitor(arrive, server):
    return arrive(server)
