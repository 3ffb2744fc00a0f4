"""lexspan.definitions"""

import pickle
import random
from unicodedata import normalize

import pytest

import lexspan

# Enough text to tell each language.
OPENINGS = {
    "en": "This is the text of the agreement that is made by the parties, and it shall be read as a whole.",
    "de": "Das ist der Text des Gesetzes, der von dem Gesetzgeber mit der Zustimmung des Rates beschlossen wird.",
    "fr": "Le texte de la loi est adopté par le parlement et il est publié dans les formes qui sont prévues.",
    "es": "El texto de la ley se publica en el boletín y es de aplicación para todos los sujetos con sus normas.",
    "it": "Il testo della legge è pubblicato nella gazzetta e si applica a tutti i soggetti che sono indicati.",
    "pt": "O texto da lei é publicado no diário e não se aplica aos casos em que há uma norma própria.",
}


def terms(text, language="en"):
    return [each.term.text for each in lexspan.definitions(f"{OPENINGS[language]}\n\n{text}")]


def passages(text):
    return {each.term.text: each.text for each in lexspan.definitions(text)}


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", '"Rent" means the sum in Schedule 1.', ["Rent"]),
        ("en", '"Customer" means you. "Person" means and includes a firm.', ["Customer", "Person"]),
        (
            "de",
            "§ 2 Begriffe\n(1) Stellen des Bundes sind die Behörden.\n(2) Halter ist, wer hält.",
            ["Stellen des Bundes", "Halter"],
        ),
        ("en", "‘worker’s pay’ shall mean all wages.", ["worker’s pay"]),
        ("en", '"Party" or "Parties" means the signatories.', ["Party", "Parties"]),
        ("en", "“Employee”, in relation to a company, includes a director.", ["Employee"]),
        ("en", '"Affiliate" of a Party shall\nmean its parent.', ["Affiliate"]),
        ("en", 'Acme Ltd (the "Supplier") sells to Beta Inc. ("Beta" or "Buyer").', ["Supplier", "Beta", "Buyer"]),
        ("en", 'The shares are hereinafter called the "Securities."', ["Securities"]),
        ("en", "(3) A decision is a “significant decision” if it has legal effect.", ["significant decision"]),
        ("en", "(3) In this section, employee has the same meaning as in the Act.", ["employee"]),
        ("en", "Business Day means a weekday;\nFees means the sums due.", ["Business Day", "Fees"]),
        ("en", "Acme Ltd (the Supplier) agrees that the Supplier shall deliver.", ["Supplier"]),
        ("en", 'The "Term" of this lease is one year. "Gold" is a metal. Rent is due for the Term.', ["Term"]),
        ("en", '"Secrets" of a party ("Owner") means its plans.', ["Secrets", "Owner"]),
        ("en", "Start Date: 1 May 2024\n\nThe lease runs from the Start Date.", ["Start Date"]),
        ("de", "(1) Arbeitszeit im Sinne dieses Gesetzes ist die Zeit der Arbeit.", ["Arbeitszeit"]),
        ("de", "Kunde im Sinne dieser Geschäftsbedingungen ist der Käufer.", ["Kunde"]),
        ("de", "Die Acme GmbH (nachfolgend „Verkäufer“) liefert die Ware.", ["Verkäufer"]),
        ("de", "Im Sinne dieser Verordnung sind:\n1. Halter: wer hält,\n2. Hund: ein Tier.", ["Halter", "Hund"]),
        (
            "fr",
            "On entend par:\na) «bois», le bois brut;\nb) « mise en vente » : toute offre.",
            ["bois", "mise en vente"],
        ),
        ("fr", "La société Acme, ci-après dénommée « le Prestataire », livre.", ["le Prestataire"]),
        ("es", "Se entenderá por facturación neta el resultado de la resta.", ["facturación neta"]),
        ("es", "Se crea el Consejo de Estado (en adelante, CE).", ["CE"]),
        ("it", "Si intende per:\na) rifiuto: qualsiasi sostanza;\nb) ente: il comune.", ["rifiuto", "ente"]),
        (
            "pt",
            "Art. 5º Considera-se:\nI – dado pessoal: informação;\nII – titular: pessoa.",
            ["dado pessoal", "titular"],
        ),
    ],
)
def test_terms_are_found(language, text, expected):
    assert terms(text, language) == terms(text.replace("\n", "\r\n"), language) == expected
    assert [normalize("NFC", term) for term in terms(normalize("NFD", text), language)] == expected


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", 'The goods are sold "as is" and marked "confidential".'),
        ("en", 'It is not an "investment company" (as defined in the Act).'),
        ("en", "Notice may be given by electronic means or by post. This means that it is quick."),
        ("en", "(c) assist the controller by any appropriate means to ensure compliance."),
        ("en", "Capitalized terms used here have the meanings given in the Order."),
        ("en", 'The buyer (as opposed to the "Supplier") provides the software (for example, "Word").'),
        ("en", "Any Other Means shall need consent."),
        ("en", "The secret:\na. is marked as such.\nb. includes all copies."),
        ("en", "For “ten days” substitute “five days”."),
        ("en", "Account Number: 12345\n\nThe rent is due monthly."),
        ("de", "Es gelten die nachfolgenden Bedingungen und die nachfolgend genannten Preise."),
        ("de", "Für die Annahme einer „Tätigkeit“ ist nicht auf die Rechtsform abzustellen."),
        ("pt", "Considera-se efetuada a citação na data da entrega."),
    ],
)
def test_other_phrases_define_nothing(language, text):
    assert terms(text, language) == []


def test_an_entry_has_its_list_and_stops_at_the_next():
    text = (
        "1 Interpretation\n(1) In this Act—\n“body” means—\n(a) a board;\n(b) a trust;\n“harm” includes injury.\n"
        "(2) The Minister may amend this section.\n2 Duties\nEach body shall report."
    )
    assert passages(text) == {"body": "“body” means—\n(a) a board;\n(b) a trust;", "harm": "“harm” includes injury."}


def test_an_entry_that_looks_like_a_heading_keeps_its_meaning():
    text = "1. Scope. It is agreed.\n\n2. “Customer Data” or “Data” means data. “Report” means the report."
    assert passages(text)["Data"] == "“Customer Data” or “Data” means data."


def test_a_name_is_defined_by_its_sentence():
    text = 'It is agreed. This lease starts on 1 May 2024 (the "Start Date") and runs for a year. Rent is due.'
    assert passages(text) == {"Start Date": 'This lease starts on 1 May 2024 (the "Start Date") and runs for a year.'}


def test_a_cover_table_defines_the_labels_that_the_text_uses():
    page = """<table><tr><td>Effective Date</td><td>1 May 2024</td></tr><tr><td>Signature</td><td>none</td></tr></table>
    <p>This agreement starts on the Effective Date.</p>"""
    assert passages(lexspan.read(page.encode())) == {"Effective Date": "Effective Date\t1 May 2024"}


def test_a_definition_is_a_span_of_the_text():
    text = '1. "Rent" means the sum due.\n2. "Term" means a year.'
    for each in lexspan.definitions(text):
        assert (text[each.start : each.end], text[each.term.start : each.term.end]) == (each.text, each.term.text)
        assert pickle.loads(pickle.dumps(each)) == each
    assert lexspan.definitions("") == []


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r\n"])
@pytest.mark.parametrize("heading", ["Definitions", "Meaning of words"])
def test_the_english_acts_of_canada(gap, heading):
    lines = [
        heading,
        "2 (1) In this Act,",
        "aircraft includes a balloon; (aéronef)",
        "Board means the board that is established by section 4; (Conseil)",
        "employee, in relation to a carrier, means",
        "(a) a pilot, or",
        "(b) a member of the crew; (employé)",
        "member of the public means any other person. (public)",
        "vessel includes a raft. (bâtiment)",
        "(2) In subsection (1), crew includes a cook.",
        "(3) In this Part, port, port authority and harbour dues have the same meaning as in the Marine Act.",
        "3 The report includes the accounts.",
    ]
    expected = "aircraft; Board; employee; member of the public; vessel; crew; port; port authority; harbour dues"
    assert terms(gap.join(lines)) == expected.split("; ")


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_the_french_acts_of_canada(gap):
    lines = [
        "Définitions",
        "2 (1) Les définitions qui suivent s’appliquent à la présente loi.",
        "Agence L’Agence du revenu du Canada. (Agency)",
        "bâtiment Sont assimilés aux bâtiments les radeaux. (vessel)",
        "employé",
        "a) Le pilote;",
        "b) tout membre de l’équipage. (employee)",
        "Gazette du Canada La publication officielle. (Gazette)",
        "métier admissible Métier figurant à l’annexe. (eligible trade)",
        "(2) Les termes apprenti, emprunteur et prêt aux apprentis s’entendent au sens des règlements.",
        "(3) Au présent article, navire s’entend de tout bateau.",
        "3 Le ministre peut conclure un accord avec un employé.",
    ]
    expected = (
        "Agence; bâtiment; employé; Gazette du Canada; métier admissible; apprenti; emprunteur; prêt aux apprentis"
    )
    assert terms(gap.join(lines), "fr") == [*expected.split("; "), "navire"]


def test_a_running_footer_in_a_list_is_no_term():
    text = '1. Definitions\n\n"Fee" means a sum.\n\nSource: ACME, 10-Q\n\n"Site" means a shop.\n\nSource: ACME, 10-Q'
    assert terms(text) == ["Fee", "Site"]


def test_a_sure_verb_counts_in_a_text_of_another_language():
    assert terms('"Licensor" means Acme.', "fr") == ["Licensor"]


def test_any_text_gives_terms_in_order_and_inside_their_passages():
    pieces = '"A b"|“x”| means |\n|\n\n|(a) |1. |Definitions|following definitions:|(the |)|, | includes |\t|Foo Bar|: '
    pieces += "|.| |hereinafter |In this section, | and |the |se entiende por|\ud800|« é »|'|Section 1"
    draw, count = random.Random(0), 0
    for _ in range(1000):
        end = 0
        for each in lexspan.definitions("".join(draw.choices(pieces.split("|"), k=20))):
            assert max(each.start, end) <= each.term.start < each.term.end <= each.end
            assert (each.text.strip(), each.term.text.strip()) == (each.text, each.term.text)
            end, count = each.term.end, count + 1
    assert count > 100


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Tento zákon se vztahuje na osoby, které jsou v seznamu (dále jen „poplatník“) a na jejich příjmy.",
            "poplatník",
        ),
        ("Šis įstatymas nustato, kaip ir kada bendrovė (toliau – Įmonė) turi teikti duomenis, jeigu jų yra.", "Įmonė"),
        ("In dit besluit wordt verstaan onder:\na. reisvisum: het visum van de wet;\nb. wet: de wet.", "reisvisum"),
        ("Termenii de mai jos au următoarele semnificații:\n1. venit - orice sumă;\n2. an - un an și o zi.", "venit"),
    ],
)
def test_terms_in_other_languages(text, expected):
    assert lexspan.definitions(text)[0].term.text == expected
