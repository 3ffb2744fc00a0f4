"""The manual's links lead somewhere, and its Python reference follows the code."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest

import lexspan
from lexspan.models import Choices

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MODULES = ["lexspan", "lexspan.labelling", "lexspan.integrations.langchain", "lexspan.integrations.llamaindex"]
REFERENCE = (ROOT / "docs/python.md").read_text(encoding="utf-8")


def prose_of(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors_of(page):
    """As GitHub makes them."""
    headings = re.findall(r"(?m)^#+ (.+)", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_resolves(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`]*`", "", prose_of(page))):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors_of(target), f"{name}#{anchor}"


def test_the_readme_links_to_every_page():
    readme = prose_of(PAGES[0])
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("module", MODULES)
def test_the_reference_has_every_public_name_with_its_parameters(module):
    module = import_module(module)
    for name in module.__all__:
        assert re.search(rf"`{name}[`(]", REFERENCE), name
        if inspect.isfunction(function := getattr(module, name)):
            parameters = list(inspect.signature(function).parameters)
            if parameters[-1] == "options":
                parameters[-1:] = Choices.__annotations__
            signatures = re.findall(rf"`{name}\((.*?)\)`", REFERENCE)
            assert parameters in [re.findall(r"(?:^|, )\**(\w+)", signature) for signature in signatures], name


@pytest.mark.parametrize("name", ["Block", "Chunk", "Document", "Highlight", "Span", "Suggestion", "Unit"])
def test_the_reference_has_every_attribute_of_a_result(name):
    kind = getattr(lexspan, name)
    section = re.search(rf"(?ms)^### `{name}\b.*?^#", REFERENCE)[0]
    public = [attribute for attribute in vars(kind) if not attribute.startswith("_")]
    assert public
    assert [each for each in public if each != "text" and not re.search(rf"\b{each}\b", section)] == []
