"""lexspan.references, on small instruments in each tradition."""

import pickle

import pytest

import lexspan

REGULATION = """Article 1
Subject matter
1. This Regulation lays down the rules that apply to the sale of goods.
2. It applies to:
(a) goods that are sold in a shop;
(b) goods that are sold at a distance;
(c) goods that are sold at an auction.
3. It does not apply to services.
Article 2
Duties
1. The seller shall deliver the goods to the buyer.
2. The buyer shall pay the price of the goods.
3. {}
Article 3
Penalties
The Member States shall lay down the penalties.
Article 4
Entry into force
This Regulation shall enter into force on the day of its publication.
"""
GESETZ = """§ 1 Zweck
(1) Dieses Gesetz regelt den Verkauf von Waren.
(2) Es gilt für
1. Waren, die in einem Laden verkauft werden,
2. Waren, die
a) im Fernabsatz oder
b) auf einer Auktion verkauft werden.
(3) Es gilt nicht für Dienste.
§ 2 Pflichten
(1) Der Verkäufer hat die Ware zu liefern.
(2) Der Käufer hat den Preis zu zahlen.
(3) {}
§ 3 Strafen
Die Länder regeln die Strafen.
§ 4 Inkrafttreten
Dieses Gesetz tritt am Tag nach der Verkündung in Kraft.
"""


def targets(text):
    """Each reference's target by its citation. One with none is "broken" or "elsewhere"."""
    references = lexspan.references(text)
    source = getattr(text, "text", text)
    assert all(source[x.start : x.end] == x.text for x in references)
    return [x.target.citation if x.target else "broken" if x.is_broken else "elsewhere" for x in references]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Article 1(2)(b) shall apply.", ["Article 1(2)(b)"]),
        ("Paragraph 1 shall apply.", ["Article 2(1)"]),
        ("Paragraphs 1 and 2 of Article 1 shall apply.", ["Article 1(1)", "Article 1(2)"]),
        ("It is subject to Article 1(2), points (a) and (c).", ["Article 1(2)(a)", "Article 1(2)(c)"]),
        ("It is subject to point (a) of Article 1(2).", ["Article 1(2)(a)"]),
        ("It is subject to Article 1(1) and (3) and Article 3.", ["Article 1(1)", "Article 1(3)", "Article 3"]),
        ("Articles 1 to 4 shall apply.", ["Article 1", "Article 2", "Article 3", "Article 4"]),
        ("The preceding Article shall apply.", ["Article 1"]),
        ("The preceding paragraph shall apply.", ["Article 2(2)"]),
        ("Paragraph 2 of this Article shall apply.", ["Article 2(2)"]),
        ("Article 3 of this Regulation shall apply.", ["Article 3"]),
        ("Article 3 of Directive 95/46/EC shall apply.", ["elsewhere"]),
        ("Articles 1 and 3 TFEU shall apply.", ["elsewhere", "elsewhere"]),
        ("Paragraph 1 and Article 3 of the Charter shall apply.", ["Article 2(1)", "elsewhere"]),
        ("Article 9 and Article 1(7) shall apply.", ["broken", "broken"]),
        ("It is due under Article 3 and 4 days later.", ["Article 3"]),
    ],
)
def test_references_in_a_regulation(sentence, expected):
    assert targets(REGULATION.format(sentence)) == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Es gilt § 1 Abs. 2 Nr. 2 Buchst. b entsprechend.", ["§ 1 Abs. 2 Nr. 2 Buchst. b"]),
        ("Es gilt § 1 Absatz 2 Satz 1 Nummer 1 und Absatz 3.", ["§ 1 Abs. 2 Nr. 1", "§ 1 Abs. 3"]),
        ("Die Absätze 1 und 2 gelten entsprechend.", ["§ 2 Abs. 1", "§ 2 Abs. 2"]),
        ("Es gelten die §§ 1 Abs. 1, 4.", ["§ 1 Abs. 1", "§ 4"]),
        ("Nach Absatz 1 der Behörde ist es zu melden.", ["§ 2 Abs. 1"]),
        ("Es gelten § 3 BGB und § 4 des Bürgerlichen Gesetzbuchs.", ["elsewhere", "elsewhere"]),
        ("Es gelten die §§ 1 bis 3 dieses Gesetzes.", ["§ 1", "§ 2", "§ 3"]),
    ],
)
def test_references_in_a_german_act(sentence, expected):
    assert targets(GESETZ.format(sentence)) == expected


def test_a_reference_can_be_pickled():
    references = lexspan.references(REGULATION.format("Article 3 and Article 9 shall apply."))
    assert pickle.loads(pickle.dumps(references)) == references
