"""Outlines and citations in the 18 languages that have only a data file of their own. The laws are made up."""

from unicodedata import normalize

import pytest

import lexspan
from lexspan.languages.data import languages
from lexspan.text.number_words import ordinals, ordinals_of

# Each language's sentence, which stands for each * below.
SENTENCES = {
    "bg": "Наемателят плаща наема в срока, който е посочен в договора",
    "cs": "Nájemce platí nájemné ve lhůtě, která je uvedena ve smlouvě, pokud není sjednáno jinak",
    "da": "Lejeren skal betale lejen til den tid, som er fastsat i aftalen, og ikke efter",
    "el": "Ο μισθωτής καταβάλλει το μίσθωμα την πρώτη ημέρα του μήνα",
    "et": "Üürnik peab tasuma üüri selle tähtaja jooksul, mis on lepingus sätestatud",
    "fi": "Vuokralaisen on maksettava vuokra ajoissa, jos sopimuksessa ei ole muuta sovittu",
    "ga": "Íocfaidh an tionónta an cíos ar an gcéad lá agus ní dhéanfaidh sé aon mhoill",
    "hr": "Najmoprimac plaća najamninu u roku koji je određen, ako nije drukčije ugovoreno",
    "hu": "A bérlő köteles a díjat megfizetni, ha a felek nem állapodtak meg és az esedékes",
    "lt": "Nuomininkas turi mokėti nuomą laiku, jeigu sutartyje nėra nustatyta kitaip ir tai įmanoma",
    "lv": "Īrnieks maksā īres maksu līdz termiņam, kas ir noteikts līgumā, ja nav citas vienošanās",
    "mt": "Il-kerrej għandu jħallas il-kera meta jkun dovut u kif jingħad fi dan il-ftehim",
    "nl": "De huurder is verplicht de huur op de eerste dag van het jaar te betalen",
    "pl": "Najemca jest obowiązany do zapłaty czynszu w terminie, który wynika z umowy lub ustawy",
    "ro": "Chiriașul este obligat să plătească chiria în termenul care a fost stabilit prin contract",
    "sk": "Nájomca platí nájomné v lehote, ktorá je uvedená v zmluve, ak sa nedohodlo inak",
    "sl": "Najemnik plača najemnino v roku, ki je določen, če ni dogovorjeno drugače in tudi sicer",
    "sv": "Hyresgästen ska betala hyran i tid om inte annat har avtalats och det är möjligt",
}
# A law with a | for each line break, and the citation of its last unit.
LAWS = [
    ("bg", "Глава първа|Чл. 1. *.|Чл. 1а. (1) *.|(2) *:|1. *;|2. *:|а) *;|б) *.", "Чл. 1а, ал. 2, т. 2, б. „б“"),
    ("bg", "Чл. 1. *.|Чл. 2. *.|ЗАКЛЮЧИТЕЛНИ РАЗПОРЕДБИ|§ 1. *.|§ 2. *.", "§ 2"),
    ("cs", "ČÁST PRVNÍ|§ 1|(1) *.|(2) *:|a) *,|b) *:|1. *,|2. *.", "§ 1 odst. 2 písm. b) bod 2"),
    ("cs", "§ 1|*:|a) *,|b) *,|c) *,|d) *,|e) *,|f) *,|g) *,|h) *,|ch) *.", "§ 1 písm. ch)"),
    ("da", "Kapitel 1|§ 1. *.|§ 1 a. *.|Stk. 2. *:|1) *.|2) *.", "§ 1 a, stk. 2, nr. 2"),
    ("da", "§ 1. *.|§ 2. *:|1) *.|2) *.|Stk. 2. *.", "§ 2, stk. 2"),
    ("el", "ΚΕΦΑΛΑΙΟ Α΄|Άρθρο 1|1. *.|2. *:|α) *,|β) *,|γ) *,|δ) *,|ε) *,|στ) *.", "Άρθρο 1 παρ. 2 περ. στ"),
    ("et", "1. peatükk|§ 1. Üür|*.|§ 1¹. Tähtaeg|(1) *.|(1¹) *:|1) *;|2) *.", "§ 1¹ lg 1¹ p 2"),
    ("fi", "1 luku|1 §|*.|2 §|*.|2 luku|1 §|*.|1 a §|*:|1) *;|2) *.", "2 luvun 1 a §:n 2 kohta"),
    ("ga", "CAIBIDIL I|Airteagal 1|1. *.|2. *:|(a) *;|(b) *.", "Airteagal 1(2)(b)"),
    ("hr", "DIO PRVI|Članak 1.|*.|Članak 1.a|(1) *.|(2) *:|1. *,|2. *.", "Članak 1.a. stavak 2. točka 2"),
    ("hu", "I. Fejezet|1. § *.|1/A. § (1) *.|(2) *:|a) *:|aa) *,|ab) *.", "1/A. § (2) bekezdés a) pont ab) alpont"),
    ("lt", "I SKYRIUS|1 straipsnis. Nuoma|1. *.|2. *:|1) *;|2) *.", "1 straipsnio 2 dalies 2 punktas"),
    ("lv", "1. pants. *.|1.¹ pants. Īre|(1) *.|(2) *:|1) *;|2) *.", "1.¹ panta 2. daļas 2. punkts"),
    ("lv", "1. pants. *.|2. pants. *.|Pārejas noteikumi|1. *.|2. *.", "2"),
    ("mt", "TAQSIMA I|Artikolu 1|1. *.|2. *:|(a) *;|(b) *.", "Artikolu 1(2)(b)"),
    ("nl", "Hoofdstuk 1. Huur|§ 1. Algemeen|Artikel 7:1|1. *.|2. *:|a. *;|b. *.", "Artikel 7:1 lid 2, onder b"),
    ("pl", "Rozdział 1|Art. 1. *.|Art. 1¹. § 1. *.|§ 2. *:|1) *;|2) *.", "Art. 1¹ § 2 pkt 2"),
    ("pl", "Art. 5. 1. Najemca płaci czynsz.|2. Czynsz obejmuje:|1) *;|2) *.", "Art. 5 ust. 2 pkt 2"),
    ("ro", "Cartea a II-a|Articolul 1|*.|Articolul 1^1|(1) *.|(2) *:|a) *;|b) *.", "Articolul 1^1 alin. (2) lit. b)"),
    ("ro", "Titlul I|Articolul 1|*.|Titlul al II-lea|Articolul 1|*.", "Titlul al II-lea, Articolul 1"),
    ("ro", "Secțiunea întâi|Articolul 1|*.|Secțiunea a doua|Articolul 1|*.", "Secțiunea a doua, Articolul 1"),
    ("sk", "PRVÁ ČASŤ|§ 1|(1) *.|(2) *:|a) *,|b) *.", "§ 1 ods. 2 písm. b)"),
    ("sl", "1. člen|*.|1.a člen|(1) *:|a) *,|b) *,|c) *,|č) *.", "1.a člen, 1. odstavek, točka č)"),
    ("sv", "5 kap. Hyra|1 § *.|2 § * enligt 3 kap. 4 § brottsbalken.|2 a § *.", "5 kap. 2 a §"),
]


def law(language, lines):
    return lexspan.Document(lines.replace("*", SENTENCES[language]).replace("|", "\n") + "\n")


@pytest.mark.parametrize(("language", "lines", "citation"), LAWS)
def test_a_law_is_cited_in_its_own_tradition_and_found_again(language, lines, citation):
    document = law(language, lines)
    units = [unit for unit in lexspan.outline(document) if unit.number]
    assert (document.language, units[-1].citation) == (language, citation)
    assert [lexspan.find(document, unit.citation) for unit in units] == units
    decomposed = lexspan.outline(normalize("NFD", document.text))
    assert [unit.citation for unit in decomposed if unit.number] == [unit.citation for unit in units]


@pytest.mark.parametrize(
    ("language", "lines", "numbers"),
    [
        ("fi", "1 §|*.|2 §|2 luku on kumottu.|3 §|*.", ["1 §", "2 §", "3 §"]),
        ("hu", "1. § *, a|2. § (1) bekezdése szerint.|2. § *.", ["1. §", "2. §"]),
        ("sv", "1 § * enligt|2 kap. 3 § samma lag.|2 § *.", ["1 §", "2 §"]),
        ("sl", "1. člen (vsebina zakona)|*.|2. člen (rok plačila)|*.", ["1. člen", "2. člen"]),
    ],
)
def test_a_reference_whose_number_comes_first_is_no_unit(language, lines, numbers):
    assert [unit.number for unit in lexspan.outline(law(language, lines))] == numbers


def test_an_amendment_between_two_like_marks_is_quoted():
    lines = "1 § *:|”7 § *.|1. *,|2. *.”|2 § *."
    assert [unit.number for unit in lexspan.outline(law("sv", lines))] == ["1 §", "2 §"]


def test_a_reference_to_an_inserted_section_leads_there():
    document = law("fi", "1 §|*.|2 §|*.|2 a §|*.|3 §|*, kuten 2 a §:n 1 momentissa säädetään.")
    assert [reference.target.citation for reference in lexspan.references(document)] == ["2 a §"]


def test_an_excerpt_keeps_the_group_that_opens_it():
    units = lexspan.outline(law("bg", "Раздел IV|Наем|Чл. 30. *.|Чл. 31. *."))
    assert [unit.number for unit in units[0].children] == ["Чл. 30.", "Чл. 31."]


def test_a_heading_may_stand_in_square_brackets():
    units = lexspan.outline(law("hu", "1. § [A bérleti díj] (1) *.|(2) *.|2. § [Határidő] *."))
    assert [unit.heading for unit in units if not unit.parent] == ["A bérleti díj", "Határidő"]


@pytest.mark.parametrize("line", ["Lisa M. Jones", "DEL 5", "Cap. 3"])
def test_a_foreign_homograph_names_no_division(line):
    text = f"1. The tenant shall pay the rent.\n2. The landlord shall keep the house in repair.\n\n{line}\n"
    assert [unit.number for unit in lexspan.outline(text) if unit.number] == ["1.", "2."]


def test_a_raised_figure_is_a_footnote_where_units_are_not_numbered_so():
    text = "Art. 4 Zweck\nDer Bund sorgt für die Sicherheit.\nArt. 5¹² Recht\nDas Recht ist die Grundlage.\n"
    assert lexspan.outline(text)[-1].citation == "Art. 5"


def test_a_judgment_is_cited_by_its_paragraphs():
    paragraph = "Žalobce podal proti rozsudku krajského soudu stížnost, ve které namítá, že žalovaný nic neuvedl."
    text = "ROZSUDEK\nOdůvodnění\n" + "".join(f"[{number}] {paragraph}\n" for number in range(1, 6))
    assert lexspan.outline(text)[-1].citation == "bod 5"


def test_no_two_languages_give_an_ordinal_different_values():
    for language in languages().values():
        assert ordinals_of(language).items() <= ordinals().items(), language.name


# Each law ends in a sentence that cites something.
CITING = {
    "bg": "Чл. 1. (1) *.|(2) *.|Чл. 2. * {}.",
    "da": "§ 1. *.|Stk. 2. *.|§ 2. *:|1) *,|2) *,|3) *.|Stk. 2. *.|Stk. 3. * {}.",
    "et": "§ 1. Üür|*.|§ 1¹. Tähtaeg|*.|§ 1². Koht|*.|§ 2. Viivis|* {}.",
    "fi": "1 §|*:|1) *;|2) *;|3) *.|2 §|* {}.",
    "hr": "Članak 1.|(1) *.|(2) *.|Članak 2.|* {}.",
    "hu": "1. § (1) *.|(2) *:|a) *,|b) *.|2. § *.|3. § (1) *.|(2) * {}.",
    "lt": "1 straipsnis. Nuoma|1. *.|2. *.|2 straipsnis. Terminas|* {}.",
    "lv": "1. pants. (1) *.|(1¹) *.|(2) *:|1) *;|2) *.|2. pants. (1) *.|(2) *.|(3) * {}.",
    "nl": "Artikel 1|1. *.|2. *.|Artikel 2|1. *.|2. *.|3. * {}.",
    "pl": "Art. 1. 1. *.|2. *.|Art. 2. {}.",
    "ro": "Cartea I|Articolul 1|*.|Cartea a II-a|Articolul 2|*.|Cartea a III-a|Articolul 3|* {}.",
    "sl": "1. člen|*:|1. *,|2. *.|*.|2. člen|(1) *.|(2) *.|3. člen|(1) *.|(2) *.|(3) * {}.",
    "sv": "1 § *.|2 § *:|1. *,|2. *,|3. *.|3 § *.|4 § *.|5 § * {}.",
}


@pytest.mark.parametrize(
    ("language", "words", "expected"),
    [
        ("sv", "enligt 2 § 3 och 4 §", ["2 § 3", "4 §"]),
        ("sv", "enligt 2 § 1, 3 och 4 §", ["2 § 1", "2 § 3", "4 §"]),
        ("sv", "enligt 2 § 1 och 2 samt 3 och 4 §§", ["2 § 1", "2 § 2", "3 §", "4 §"]),
        ("sv", "enligt 1, 3 eller 4 §", ["1 §", "3 §", "4 §"]),
        ("sv", "enligt 2 § första stycket 3", ["2 § 3"]),
        ("sv", "enligt första stycket 3", [None]),
        ("sv", "enligt 2 § första stycket 3 förordningen (2000:634) om stöd", [None]),
        ("lv", "saskaņā ar šā panta pirmo un otro daļu", ["2. panta 1. daļa", "2. panta 2. daļa"]),
        ("lv", "kā 1. panta pirmajā un 1.¹ daļā", ["1. panta 1. daļa", "1. panta 1¹. daļa"]),
        ("lv", "1. panta otrās daļas 1. un 2. punktā", ["1. panta 2. daļas 1. punkts", "1. panta 2. daļas 2. punkts"]),
        ("lv", "kā 1.—2. pantā", ["1. pants", "2. pants"]),
        ("lv", "no 24.12.2019. Pants ir spēkā", []),
        ("sl", "drugem odstavku 2. člena, prvem odstavku 3. člena", ["2. člen, 2. odstavek", "3. člen, 1. odstavek"]),
        ("sl", "iz drugega odstavka 1. člena", ["1. člen"]),
        ("sl", "iz 2. točke prvega odstavka 1. člena", ["1. člen, 2. točka"]),
        ("sl", "iz prejšnjih odstavkov", []),
        ("fi", "1 §:n 1 ja 3 kohdassa", ["1 §:n 1 kohta", "1 §:n 3 kohta"]),
        ("fi", "ja se kohdistuu 1 momentissa mainittuun", []),
        ("hu", "az 1. § (1) és 2. § szerint", ["1. § (1) bekezdés", "2. §"]),
        ("hu", "az 1. § (2) bekezdés a) és b) pontja", ["1. § (2) bekezdés a) pont", "1. § (2) bekezdés b) pont"]),
        ("lt", "pagal 1 straipsnio 1 ir 2 dalis", ["1 straipsnio 1 dalis", "1 straipsnio 2 dalis"]),
        ("lt", "pagal Sutarties dėl Europos Sąjungos veikimo 1 straipsnį", [None]),
        ("da", "efter stk. 1", ["§ 2"]),
        ("da", "efter stk. 1, nr. 2", ["§ 2, nr. 2"]),
        ("da", "efter § 1, stk. 1 og 2, 2. pkt", ["§ 1", "§ 1, stk. 2"]),
        ("da", "efter lov om planlægning § 1", [None]),
        ("da", "efter lov om planlægning, jf. § 1", ["§ 1"]),
        ("et", "§-des 1–1² sätestatud korras", ["§ 1", "§ 1¹", "§ 1²"]),
        ("hr", "iz članka 1. stavaka 1. i 2. Uredbe o radu", [None, None]),
        ("nl", "volgens artikel 1, eerste en tweede lid", ["Artikel 1 lid 1", "Artikel 1 lid 2"]),
        ("nl", "volgens artikel 1, tweede lid, Invorderingswet", [None]),
        ("bg", "по чл. 1, параграф 2, ал. 1, изречение второ от Регламент (ЕС) 2023/1114", [None, None]),
        ("pl", "W ustawie z dnia 4 maja 1997 r. w art. 1:|1) ust. 1 otrzymuje brzmienie:|„1. *.”;|2) *", [None, None]),
        ("ro", "din cartea a II-a și a III-a", ["Cartea a II-a", "Cartea a III-a"]),
        ("ro", "potrivit cărții a III-a din Codul civil", [None]),
    ],
)  # fmt: skip
def test_a_reference_leads_to_its_own_unit_or_to_none(language, words, expected):
    references = lexspan.references(law(language, CITING[language].format(words)))
    assert [x.target and x.target.citation for x in references] == expected


@pytest.mark.parametrize(
    ("language", "typed", "citation"),
    [
        ("ro", "cartea 3", "Cartea a III-a"),
        ("ro", "Cartea a 2-a", "Cartea a II-a"),
        ("sv", "2 § första stycket 3", "2 § 3"),
        ("da", "§ 2, stk. 1", "§ 2"),
        ("lv", "1. panta 1.¹ daļa", "1. panta 1¹. daļa"),
    ],
)
def test_a_typed_citation_is_found(language, typed, citation):
    assert lexspan.find(law(language, CITING[language].format("*")), typed).citation == citation


def test_decomposed_accents_lose_no_heading():
    text = "Artículo 1. Régimen Jurídico. El plazo es de un año.\nArtículo 2. Obligación. La renta se paga cada mes."
    headings = [normalize("NFC", unit.heading or "") for unit in lexspan.outline(normalize("NFD", text))]
    assert headings == ["Régimen Jurídico", "Obligación"]
