import pytest

from lexspan.text.markers import marker_at
from lexspan.text.numerals import INSERTIONS, spelt, values_of


@pytest.mark.parametrize(
    ("text", "number", "division"),
    [
        ("§§ 3 bis 6 (weggefallen)", "§§ 3 bis 6", "§"),
        ("§§ 199, 200. Repealed", "§§ 199, 200.", "§"),
        ("Sección 1.a Infracciones", "Sección 1.a", "section"),
        ("2. Abschnitt: Miete", "2. Abschnitt", "section"),
        ("12. Section Headings", "12.", ""),
        ("(ba) the rent", "(ba)", ""),
        ("Exhibit A-1 Prices", "Exhibit A-1", "annex"),
    ],
)
def test_markers(text, number, division):
    marker = marker_at(text)
    assert (text[: marker.end], marker.division) == (number, division)


@pytest.mark.parametrize("series", "1aAiI")
def test_a_spelt_number_is_read_back(series):
    for number in range(1, 60):
        assert (series, (number * INSERTIONS,)) in values_of(spelt(number, series))


@pytest.mark.parametrize(
    "numerals",
    [
        ["5", "5a", "5aa", "5b", "5 quater", "6"],
        ["c", "c-bis", "c-ter", "d"],
        ["L111-1", "L111-1-1", "L111-2", "L112-1"],
        ["premier", "Zweiter", "tercera", "décima", "décimo segundo", "vigésima"],
    ],
)
def test_values_are_in_order(numerals):
    values = [values_of(numeral)[-1].parts for numeral in numerals]
    assert values == sorted(set(values))
