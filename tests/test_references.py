"""lexspan.references, on small instruments in each tradition."""

import pickle
from itertools import pairwise
from random import Random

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
        ("It is so in Article 1(2), point (a), and point (c) of Article 1(2).", ["Article 1(2)(a)", "Article 1(2)(c)"]),
        ("They act under Article 3 in order to comply. 1995, c. 1, s. 4", ["Article 3", "elsewhere"]),
        ("It is so in Article 3, last sentence of the Charter.", ["elsewhere"]),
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
        ("Es gelten § 1 II 1 und daneben § 2 I 1 BGB.", ["§ 1 Abs. 2", "elsewhere"]),
        ("Es gilt Nummer 2 des § 1 Absatz 2, nicht aber § 433 ff. BGB.", ["§ 1 Abs. 2 Nr. 2", "elsewhere"]),
        ("Es gelten die §§ 1 bis 3 dieses Gesetzes.", ["§ 1", "§ 2", "§ 3"]),
        ("Es gilt § 1 Abs. 2 Nr. 2 Buchst. a-b.", ["§ 1 Abs. 2 Nr. 2 Buchst. a", "§ 1 Abs. 2 Nr. 2 Buchst. b"]),
        ("Es gelten die §§ 3-4a.", ["§ 3", "broken"]),
        ("Es gilt § 1 Nr. 2.", ["broken"]),
        ("Es gilt § 3 der Anlage.", ["elsewhere"]),
        ("Es gilt § 1 Abs. 2 Fall 2 des Steuergesetzes.", ["elsewhere"]),
    ],
)
def test_references_in_a_german_act(sentence, expected):
    assert targets(GESETZ.format(sentence)) == expected


CONTRACT = """SUPPLY AGREEMENT

This Agreement is made between the Buyer and the Seller.

1. Delivery
1.1 The Seller shall deliver the goods if (i) the Buyer has ordered them and (ii) they are in stock.
1.2 The Seller shall:
(a) pack the goods; and
(b) insure the goods.

2. Payment
2.1 The Buyer shall pay the price that this Agreement sets.
2.2 {}

3. Term
3.1 This Agreement runs for a year.

SCHEDULE 1
Prices
1. The price is fixed for a year.
2. The price in paragraph 1 may then rise, subject to clause 2.
"""


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("It is subject to Section 1.2(b) and Clause 3.", ["1.2(b)", "3"]),
        ("It is subject to clauses 1.1 (Delivery), 1.2 and 3.1 (Term) hereof.", ["1.1", "1.2", "3.1"]),
        ("It is subject to Sections 1-3.", ["1", "2", "3"]),
        ("It is subject to clause\n1.2(a) or (b).", ["1.2(a)", "1.2(b)"]),
        ("It is subject to Section 1.1(ii).", ["1.1"]),
        ("It is due at the Point(s) of delivery under Section(s) 1 and 3, at 5 S 2nd Street.", ["1", "3"]),
        ("It is subject to clause 7.5 and so on 7.5 Interest runs from then.", ["elsewhere"]),
        ("It is subject to the preceding Section.", []),
        ("It is subject to Section 2.2(d).", ["broken"]),
        ("It is subject to 1.2 above.", ["1.2"]),
        ("EXCEPT UNDER SECTION 1.2(a), IN NO EVENT IS ANY PARTY LIABLE.", ["1.2(a)"]),
        ("IT IS SUBJECT TO SECTION 1.2(A) AND NO OTHER TERM.", ["1.2(a)"]),
        ("It is subject to paragraph 2 of Schedule 1.", ["SCHEDULE 1, 2"]),
        ("It is subject to Section 3 of the Agreement.", ["3"]),
        ("It is subject to Section 3 of the Agreement. The Buyer knows that.", ["3"]),
        ("On termination of the Agreement, Section 3 survives.", ["3"]),
        ("Under Section 1.2(a), (b) the Buyer may inspect them.", ["1.2(a)"]),
        ("ACME is ACME, and ACME is ACME. Under Section 3 ACME may inspect them.", ["3"]),
        ("The Buyer knows that section 3 FSMA applies.", ["elsewhere"]),
        ("It is subject to clause 3.1 and section 1 of the Companies Act 2006.", ["3.1", "elsewhere"]),
        ("It is subject to section 3 of, and Schedule 1 to, the Companies Act 2006.", ["elsewhere"] * 2),
        ("It is subject to section 3 (interpretation) of the Companies Act 2006.", ["elsewhere"]),
        ("It is subject to Section 3 of the Agreement dated 1 May 2020.", ["elsewhere"]),
        ("It is subject to Civil Code Section 3 and to 11 U.S.C. § 2.", ["elsewhere"] * 2),
        ("It is subject to section 3 and 11 U.S.C. 2 or 3(b), and 29 CFR 3.1.", ["3", *["elsewhere"] * 3]),
        ("It is subject to Section 3, Companies Act 2006.", ["elsewhere"]),
        ("It is subject to the Securities Act of 1933, Section 3.", ["elsewhere"]),
        ("It is subject to the Master Agreement's Section 3.1.", ["elsewhere"]),
        ('It is subject to Section 3 "Term" of the Lease.', ["elsewhere"]),
        ("It is subject to Section 3 or any successor provision of the Tax Code.", ["elsewhere"]),
        ("It is subject to Section 3 and any similar provision of the Agreement.", ["3"]),
        ("It is subject to Section 3 and any other provision of law.", ["3"]),
        ("It is in breach of Section 3 and of any other law.", ["3"]),
        ("It is subject to Section \u200b3.1.", ["3.1"]),
        ("It is subject to the Lease, and to Section 3 thereof.", ["elsewhere"]),
        ("It is subject to Section 409A of the Code, as Section 409A is amended.", ["elsewhere"] * 2),
        ("If (i) it is late or (ii) it is lost, clause (ii) prevails.", ["elsewhere"]),
        ("It is subject to Rule 3, and to the Seller's 2 agents.", []),
        ("It is subject to clause 2.7, clause 1.2(c) and Schedule 4.", ["broken"] * 3),
        ("It is subject to Exhibit 1.", ["broken"]),
        ("It is subject to clause Error! Reference source not found. and no other.", ["broken"]),
    ],
)
def test_references_in_a_contract(sentence, expected):
    assert targets(CONTRACT.format(sentence)) == [*expected, "SCHEDULE 1, 1", "2"]


ACT = """1 Duty to register
(1) A dealer must register with the authority.
(2) The register must show—
(a) the name of the dealer, and
(b) the address of the dealer.
2 Offences
(1) A person who fails to comply with section 1 commits an offence, subject to subsection (2) of that section.
(2) Subsection (1) does not apply to the matters in paragraph (b) of section 1(2).
3 Amendments
(1) The Dealers Act 1990 is amended as follows.
(2) In section 1, for “subsection (2)” substitute “subsection (1)”.
(3) After section 2 insert—
“2A Nothing in section 1 of this Act applies to the Crown.”
4 Repeals
The following provisions of the Markets Act 1980 cease to have effect—
(a) section 1, and
(b) section 2(1).
"""


def test_an_act_cites_itself_but_not_where_it_amends_or_lists_another():
    assert targets(ACT) == ["1", "1(2)", "2(1)", "1(2)(b)", *["elsewhere"] * 7]


@pytest.mark.parametrize(
    ("word", "rule", "amendment"),
    [
        ("Art.", "Le loyer est dû dans les délais.", "A l’article 2, les mots «un» sont modifiés en «deux»."),
        ("Artículo", "La renta se paga en los plazos del contrato.", "En el artículo 2, se sustituyen «un» y «una»."),
        ("Artigo", "A renda não é paga ao senhorio.", "No artigo 2, a palavra «um» é substituída por «dois»."),
        ("Art.", "Il canone che è dovuto non è della banca.", "L’articolo 2 è modificato come segue: «due mesi»."),
        ("Article", "The tenant shall pay the rent.", "In Article 2, “one” is replaced by “two”."),
        ("Artikel", "Die Miete ist nicht gestundet.", "In Artikel 2 wird „ein“ durch „zwei“ ersetzt."),
    ],
)
def test_an_article_whose_words_are_replaced_is_another_instruments(word, rule, amendment):
    assert targets(f"{word} 1\n{rule}\n{word} 2\n{rule}\n{word} 3\n{amendment}\n") == ["elsewhere"]


def test_a_table_of_repeals_cites_the_act_of_each_row():
    table = (
        "SCHEDULE\nRepeals\nMarkets Act 1980 (c. 4)\tSection 1(2). In section 2, the last word.\nFees\tSee section 4.\n"
    )
    assert targets(ACT + table)[-3:] == ["elsewhere", "elsewhere", "4"]


def test_a_bare_citation_of_a_code_has_its_title_and_names_no_unit_here():
    text = "§ 405. Evidence\nIt is so under 26 U.S.C. 406(b).\n§ 406. Fees\n(a) It is due.\n(b) It is paid."
    assert [(x.text, x.target) for x in lexspan.references(text)] == [("26 U.S.C. 406(b)", None)]
    assert lexspan.find(text, "26 U.S.C. 406(b)") is None


@pytest.mark.parametrize(
    ("article", "filler", "sentence", "expected"),
    [
        (
            "Article",
            "Le vendeur est tenu de livrer la chose à l'acheteur dans le délai",
            "Sous réserve du paragraphe 1 du présent article, de l'article 1er, paragraphe 2, point b), du point a) "
            "du paragraphe 2 de l'article premier, de l'article précédent et, enfin, de l'article 3 du code civil",
            ["2 1", "1 2 b", "1 2 a", "1", None],
        ),
        (
            "Artículo",
            "El vendedor está obligado a entregar la cosa al comprador en el plazo",
            "Salvo lo dispuesto en el apartado anterior, en las letras a) y b) del artículo 1.2, en el artículo 3 de "
            "esta Ley y en el artículo 1, sobre plazos, de la Ley 30/1992",
            ["2 1", "1 2 a", "1 2 b", "3", None],
        ),
        (
            "Art.",
            "Il venditore è tenuto a consegnare la cosa al compratore nel termine",
            "Salvo quanto previsto dal comma 1, dall'articolo 1, comma 2, lettere a) e b), del presente decreto e "
            "dall'articolo 3, comma 1, della legge 7 agosto 1990, n. 2",
            ["2 1", "1 2 a", "1 2 b", None],
        ),
        (
            "Artigo",
            "O vendedor é obrigado a entregar a coisa ao comprador no prazo",
            "Sem prejuízo do n.º 1, da alínea b) do n.º 2 do artigo 1.º, do artigo seguinte e, em caso de mora, "
            "do artigo 3.º da Lei n.º 2",
            ["2 1", "1 2 b", "3", None],
        ),
    ],
    ids=["fr", "es", "it", "pt"],
)
def test_references_in_the_romance_languages(article, filler, sentence, expected):
    lines = ["@ 1", "1. #.", "2. #:", "a) #;", "b) #.", "@ 2", "1. #.", f"2. {sentence}.", "@ 3", "#."]
    text = "\n".join(lines).replace("@", article).replace("#", filler)

    def numbers(unit):
        return [*numbers(unit.parent), unit.number.split()[-1].strip(".)")] if unit else []

    assert [" ".join(numbers(x.target)) or None for x in lexspan.references(text)] == expected


@pytest.mark.parametrize(
    "words",
    [
        "l'article 1 sous 2. du règlement grand-ducal du 26 août 1993",
        "l'article 1 (2.) du règlement du 30 novembre 1978",
        "la loi du 29 juillet 1965, article 1",
        "la loi du 29 juillet 1965: Art. 1",
    ],
)
def test_a_name_counts_past_a_date_or_a_form_that_is_not_read(words):
    text = "Art. 1. Le vendeur est tenu de livrer la chose.\nArt. 2. Le prix est dû dans le délai que fixe {}."
    assert (targets(text.format("l'article 1")), targets(text.format(words))) == (["Art. 1"], ["elsewhere"])


def test_a_german_judgment_of_the_court_of_justice_ties_no_article_to_its_paragraphs():
    text = """URTEIL DES GERICHTSHOFS

In der Rechtssache C-71/10

1 Das Ersuchen betrifft die Frage, ob eine Behörde den Zugang ablehnen kann.

2 Nach der Richtlinie kann ein Antrag abgelehnt werden, soweit ein Grund vorliegt.

3 Der Generalanwalt hat ausgeführt, dass Artikel 2 eng auszulegen ist.
"""
    assert targets(text) == ["elsewhere"]


def test_a_brazilian_act_counts_items_from_the_head_of_an_article():
    text = """Art. 1º São deveres do vendedor, nos termos desta Lei:
I – entregar a coisa ao comprador;
II – pagar as despesas da entrega.
§ 1º O vendedor responde:
I – pelos vícios da coisa;
II – pela demora de que trata o inciso I do caput deste artigo.
§ 2º O disposto no § 1º não se aplica ao caso do art. 1º, II, da Lei nº 8.078.
Art. 2º Aplica-se o art. 1º, § 1º, II, aos contratos em curso."""
    assert targets(text) == ["Art. 1º, I", "Art. 1º, § 1º", "elsewhere", "Art. 1º, § 1º, II"]


JUDGMENT = """JUDGMENT

1. The claimant appealed against the ruling of the tribunal, and the court heard the appeal.

2. The judge held that the defendant was liable, and said that the evidence was clear.

3. Counsel submitted that the judge had erred. {}

4. I would dismiss the appeal, as the appellant had no case.
"""


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("See paragraph 2 above and [4] below.", ["[2]", "[4]"]),
        ("See paragraphs 1-2 of this judgment.", ["[1]", "[2]"]),
        ("He was wrong: above, paragraph 2; see below, para 4.", ["[2]", "[4]"]),
        ("As noted above, paragraph 2 says so, as does Roe, above, at paragraph 1.", ["elsewhere"] * 2),
        ("It is set out above at para 1.", ["[1]"]),
        ("See paragraph 2 of his statement and paragraph 1 of this letter.", ["elsewhere"] * 2),
        ("See Roe, cited above, paragraph 2, and the court below at paragraph 4.", ["elsewhere"] * 2),
        ("He relied on section 2 and on paragraph 9.", ["elsewhere"] * 2),
    ],
)
def test_a_judgment_must_say_that_it_cites_itself(sentence, expected):
    assert targets(JUDGMENT.format(sentence)) == expected


def test_the_number_of_a_quoted_article_is_no_reference():
    quoted = "The Charter is amended as follows:\n“Article 1\nScope\nIt applies to all that Article 2 names.”"
    assert [x.text for x in lexspan.references(REGULATION.format(quoted))] == ["Article 2"]


def test_each_act_of_a_gazette_cites_its_own_articles():
    first, second = (REGULATION.format(f"Article {number} shall apply.") for number in (1, 4))
    references = lexspan.references(first + second)
    assert [x.target.start for x in references] == [0, len(first) + second.rindex("Article 4")]


def test_the_units_of_a_range_share_its_words_and_those_of_a_list_do_not():
    references = lexspan.references(REGULATION.format("Articles 1 to 3 and 4 shall apply."))
    assert [x.text for x in references] == [*["Articles 1 to 3"] * 3, "4"]


def test_a_missing_exhibit_is_broken_unless_it_is_the_document_or_a_form():
    text = "1. The fees are in Exhibit C.\n2. This Exhibit B binds the buyer.\n3. The buyer may file a Schedule 13D."
    assert [x.text for x in lexspan.references(text) if x.is_broken] == ["Exhibit C"]


def test_nothing_is_broken_in_a_text_with_no_outline():
    assert targets("The tenant says that clause 4 and Schedule 2 are unfair.") == ["elsewhere"] * 2
    assert lexspan.references("") == []


@pytest.mark.parametrize("piece", ["Article 1, ", "(a)", "1, ", "paragraph 1 of ", "§", "this ", " ", "Article 1 to "])
def test_a_long_run_of_one_piece_does_not_hang(piece):
    text = REGULATION.format(f"See Article 1{piece * 20_000} above.")
    assert all(text[x.start : x.end] == x.text for x in lexspan.references(text))


def test_any_words_give_references_in_order():
    words = (
        "Article section § paragraph point Absatz Satz of the this that preceding and to above Act Schedule , . - ) "
    )
    words += "1 2 1.2 (1) (a) a) II [3] first ¶ “ ” is amended: \n"
    random = Random(0)
    for _ in range(300):
        template = random.choice([REGULATION, GESETZ, CONTRACT, JUDGMENT])
        text = template.format(" ".join(random.choices(words.split(" "), k=30)))
        spans = [(x.start, x.end) for x in lexspan.references(text)]
        assert all(own == following or own[1] <= following[0] for own, following in pairwise(spans)), text
        assert all(start < end for start, end in spans)


def test_a_reference_can_be_pickled():
    references = lexspan.references(REGULATION.format("Article 3 and Article 9 shall apply."))
    assert pickle.loads(pickle.dumps(references)) == references


@pytest.mark.parametrize(
    ("head", "filler", "sentence"),
    [
        ("Članak {}.", "Prodavatelj je dužan da preda stvar koja se prodaje i za koju je kupac platio",
         "Na to se primjenjuje članak 1. stavak 2. točka 1. ovoga Zakona, ali ne i odredba iz članka 1. Zakona o radu"),
        ("{}. člen", "Prodajalec je dolžan, da izroči stvar, ki se prodaja in za katero je kupec tudi plačal",
         "To velja v primeru iz 1. točke drugega odstavka 1. člena tega zakona, ne pa iz 1. člena Zakona o delu"),
        ("{}. §", "Az eladó köteles a dolgot átadni, ha a vevő nem tagadja meg, és az árat is megfizeti",
         "Az 1. § (2) bekezdés 1. pontja szerint kell eljárni, ha a Ptk. 1. §-a nem alkalmazható"),
        ("§ {}", "Prodávající je povinen odevzdat věc, která se prodává, nebo za ni zaplatit podle smlouvy",
         "Postupuje se podle § 1 odst. 2 bodu 1, nikoli podle § 1 občanského zákoníku"),
    ],
    ids=["hr", "sl", "hu", "cs"],
)  # fmt: skip
def test_references_with_genitives_and_numbers_before_their_labels(head, filler, sentence):
    lines = [head.format(1), f"(1) {filler}.", f"(2) {filler}:", f"1. {filler},", f"2. {filler}."]
    document = lexspan.Document("\n".join([*lines, head.format(2), f"(1) {filler}.", f"(2) {sentence}."]))
    assert [x.target for x in lexspan.references(document)] == [lexspan.outline(document)[3], None]
