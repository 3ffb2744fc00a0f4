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
        ("Exhibit C. Prices", "Exhibit C.", "annex"),
        ("Příloha č. 2 Ceník", "Příloha č. 2", "annex"),
        ("2. számú melléklet\n", "2. számú melléklet", "annex"),
        ("3 a § Lagen gäller", "3 a §", "§"),
        ("3. § 5 ophæves", "3.", ""),
        ("II¹ nodaļa\n", "II¹ nodaļa", "chapter"),
        ("4.¹pants. Īre", "4.¹pants.", "article"),
        ("2. cikk\n", "2. cikk", "article"),
        ("21¹. peatükk\n", "21¹. peatükk", "chapter"),
        ("ČÁST DVACÁTÁ PRVNÍ\n", "ČÁST DVACÁTÁ PRVNÍ", "part"),
        ("Глава двадесет и първа\n", "Глава двадесет и първа", "chapter"),
        ("ΚΕΦΑΛΑΙΟ ΣΤ΄\n", "ΚΕΦΑΛΑΙΟ ΣΤ΄", "chapter"),
    ],
)
def test_markers(text, number, division):
    marker = marker_at(text)
    assert (text[: marker.end], marker.division) == (number, division)


@pytest.mark.parametrize("text", ["Chapter\n", "Clause Headings", "Vide", "3 §:n mukaan"])
def test_a_word_alone_is_no_marker(text):
    marker = marker_at(text)
    assert marker is None or (marker.numeral and not marker.division)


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
        ["12", "12¹", "12²", "12^3", "12¹⁰", "13"],
        ["9", "9/A", "9 b", "9в", "10"],
        ["α", "ε", "στ", "ζ", "θ", "ια"],
        ["з", "и", "й", "к"],
        ["c", "č", "d"],
    ],
)
def test_values_are_in_order(numerals):
    values = [values_of(numeral)[-1].parts for numeral in numerals]
    assert values == sorted(set(values))
