"""lexspan.find and `lexspan outline --at`."""

import pytest
from test_references import GESETZ, REGULATION

import lexspan


@pytest.mark.parametrize(
    "typed",
    [
        "Article 1(2)(b)",
        "art. 1 (2) (b)",
        "Art. 1 Abs. 2 Buchst. b",
        "Art. 1 Abs. 2 lit. b)",
        "article 1er, paragraphe 2, point b)",
        "artículo 1.2.b)",
        "art. 1, comma 2, lettera b)",
        "artigo 1.º, n.º 2, alínea b)",
        "point (b) of Article 1(2)",
        "1(2)(b)",
    ],
)
def test_a_citation_is_found_as_people_type_it(typed):
    assert lexspan.find(REGULATION.format("It is so."), typed).citation == "Article 1(2)(b)"


@pytest.mark.parametrize("typed", ["§ 9", "§ 1 Abs. 7", "§ 1 Abs. 2 Nr. 2 Buchst. z", "", "Zweck", "§ 1 BGB"])
def test_a_citation_of_no_unit_gives_none(typed):
    assert lexspan.find(GESETZ.format("Es ist so."), typed) is None
