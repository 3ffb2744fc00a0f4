"""A hyphen at a line's end is read by the rules of the document's language."""

import pytest
from pdfs import block, drawn

import lexspan


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("Der Mieter hat die Kosten für das Verfahr-|en und die Miete zu zahlen.", "Verfahren und"),
        ("De huurder moet zich aan de wet-|en regelgeving van het land houden.", "wet- en regelgeving"),
        ("Ministeren kan fastsætte regler for EU-|lande og ikke for andre.", "EU-lande"),
        ("A felek az alapján fizetik meg az ösz-|szeget, ha az nem vitatott és esedékes.", "összeget"),
        ("Nämnden får inte till-|låta att en sådan sak säljs och flyttas.", "tillåta"),
        ("Kunta voi myydä myös maa-|alueen, jos se ei ole sen käytössä.", "maa-alueen"),
        ("Najemca jest strona umowy cywilno-|-prawnej oraz nie odpowiada za nie.", "cywilno-prawnej"),
        ("Kull persuna li tkun taht il-|ligi jew xi att minn dan.", "il-ligi"),
    ],
)
def test_by_language(lines, words):
    assert words in lexspan.read(drawn(block(lines))).text
