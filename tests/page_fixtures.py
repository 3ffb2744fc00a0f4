"""One server for all the tests of the page."""

import pytest
from server import MODEL, serving


@pytest.fixture(scope="session")
def served():
    with serving("--model", MODEL) as address:
        yield address


@pytest.fixture
def opened(page, served):
    """The reader, with no text yet."""
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{served}/#read")
    return page
