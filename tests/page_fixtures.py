"""One server for all the tests of the page."""

import pytest
from server import MODEL, serving


@pytest.fixture(scope="session")
def served():
    with serving("--model", MODEL) as address:
        yield address


@pytest.fixture
def opened(page, served):
    page.goto(served)
    return page
