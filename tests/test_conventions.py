import pytest

import lexspan


def sentences(text, **options):
    return [span.text for span in lexspan.split(text, **options)]


@pytest.mark.parametrize(
    "marker", ["1.", "2.3.", "(a)", "b)", "IV.", "[12]", "3.º", "Art. 1º", "Artículo 7.", "§ 2º", "TERCERO.-", "•"]
)
def test_reading_keeps_a_marker_with_its_sentence(marker):
    item = f"{marker} El arrendador devolverá la fianza en un mes."
    assert sentences(f"La renta se paga por meses.\n{item}") == ["La renta se paga por meses.", item]


def test_corpus_parts_a_marker_from_spanish_but_not_from_german():
    spanish = "1. El arrendador devolverá la fianza en el plazo de un mes."
    german = "1. Der Vermieter hat die Kaution nach einem Monat zu erstatten."
    assert sentences(spanish, convention="corpus") == ["1.", spanish[3:]]
    assert sentences(german, convention="corpus") == [german]


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_reading_runs_past_a_semicolon(gap):
    text = f"(2) Die Kündigung des Vertrags bedarf der schriftlichen Form;{gap}die Frist beträgt einen Monat."
    assert sentences(text) == [text]
    assert len(sentences(text, convention="corpus")) == 2


@pytest.mark.parametrize("gap", ["\n", "\r\n\r\n"])
def test_reading_parts_the_items_of_a_list(gap):
    items = ["(a) the tenant has agreed to it in writing;", "(b) a court has ordered it; or", "(c) the lease is over."]
    assert sentences(gap.join(items)) == items


def test_a_short_sentence_is_no_marker():
    assert sentences("Was it signed? Yes. The seal is there.") == ["Was it signed?", "Yes.", "The seal is there."]


def test_a_number_on_its_own_line_stands_alone():
    text = "Die Klage ist zulässig.\n12\nSie ist aber nicht begründet."
    assert sentences(text) == text.split("\n")


@pytest.mark.parametrize("listed", ["Mandant.", "mandant", "MANDANT."])
def test_own_abbreviation(listed):
    text = "Das weiß der Mandant. Er schweigt dazu. Das weiß auch der Kommandant. Er redet."
    assert len(sentences(text)) == 4
    assert sentences(text, abbreviations=[listed]) == [
        "Das weiß der Mandant. Er schweigt dazu.",
        "Das weiß auch der Kommandant.",
        "Er redet.",
    ]


def test_own_abbreviation_of_several_words():
    text = "He signed the lease. The rent. Was due. She read the lease. It was long."
    assert sentences(text, abbreviations=iter(["lease.The rent."]))[:3] == [
        "He signed the lease. The rent. Was due.",
        "She read the lease.",
        "It was long.",
    ]


def test_a_blank_line_ends_a_sentence_even_after_an_own_abbreviation():
    assert len(sentences("Das weiß der Mandant.\r\n\r\nEr schweigt.", abbreviations=["Mandant."])) == 2
