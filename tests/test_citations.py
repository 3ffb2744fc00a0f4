"""The citation at some words of a judgment, a statute or a contract."""

import pytest

import lexspan

FACTS = "The claimant said that the roof was leaking. The defendant did nothing."
RULE = "The tenant shall pay the rent on the first day of each month."
GERMAN = "Der Kläger wurde nicht gehört. Die Beklagte habe das auch nicht bestritten."


def cited(source, words):
    at = getattr(source, "text", source).index(words)
    holding = [unit for unit in lexspan.outline(source) if unit.start <= at < unit.end]
    return holding[-1].citation if holding else None


def numbered(form, numbers, text=FACTS):
    """Each paragraph ends in its own number, as in "p3."."""
    return "".join(f"{form.format(number)}{text} It was p{number}.\n\n" for number in numbers)


@pytest.mark.parametrize(
    ("form", "text", "citation"),
    [
        ("{}. ", FACTS, "[3]"),
        ("[{}] ", FACTS, "[3]"),
        ("[ {} ] ", FACTS, "[3]"),
        ("{}] ", FACTS, "[3]"),
        ("¶ {} ", FACTS, "¶ 3"),
        ("{} ", FACTS, "para 3"),
        ("{}\n", GERMAN, "Rn. 3"),
        ("Randnummer\n{}\n", GERMAN, "Rn. 3"),
        ("{}. ", "La cour d'appel a retenu que le pourvoi était tardif et les délais expirés.", "point 3"),
        ("{}. ", "O tribunal entendeu que o recurso não foi interposto no prazo e que os autos são nulos.", "n.º 3"),
    ],
)
def test_a_paragraph_is_cited_in_its_courts_form(form, text, citation):
    assert cited(numbered(form, range(1, 6), text), "p3.") == citation


@pytest.mark.parametrize(("marks", "parent"), [("##", None), ("###", "Background")])
def test_the_levels_of_a_judgments_headings_nest_them(marks, parent):
    text = f"## Background\n\n{numbered('[{}] ', range(1, 4))}{marks} The lease\n\n{numbered('[{}] ', range(4, 8))}"
    (lease,) = [unit for unit in lexspan.outline(text) if unit.heading == "The lease"]
    assert (lease.parent and lease.parent.heading) == parent


@pytest.mark.parametrize(
    "cover",
    [
        "[2031] EWCA Civ 12\n\n9 June 2031\n\nA. Counsel for the appellant\n\nB. Counsel for the respondent\n\n",
        "Between:\n\n(1) ONE LIMITED\n(2) TWO LIMITED\nClaimants\n\nv.\n\n(1) THREE LIMITED\nDefendant\n\n",
        "Contents\n\nI. Facts   1\nII. Law   2\nIII. Result   4\n\n",
    ],
)
def test_a_cover_page_is_no_parent(cover):
    units = lexspan.outline(f"{cover}JUDGMENT\n\n{numbered('{}. ', range(1, 5))}")
    assert [unit.citation for unit in units if unit.number] == ["[1]", "[2]", "[3]", "[4]"]


def test_headings_are_in_the_path_and_not_in_the_citation():
    text = f"I. Facts\n\nA. The lease\n\n{numbered('{}. ', [1, 2])}II. Law\n\n{numbered('{}. ', [3, 4])}"
    chunks = lexspan.chunk(text, 120)
    assert [(chunk.citation, chunk.path[:-1]) for chunk in chunks[1:]] == [
        ("[2]", ["I. Facts", "A. The lease"]),
        ("[3]", ["II. Law"]),
        ("[4]", ["II. Law"]),
    ]
    assert [chunk.citation for chunk in lexspan.chunk(text, 2000)] == ["[1] – [4]"]


@pytest.mark.parametrize(
    ("inside", "citation"),
    [
        (f"There were two faults:\n\n(a) {FACTS}\n\n(b) Mark this.", "[2](b)"),
        (f"The Act provides:\n\n(1) {RULE}\n\n(2) Mark this.", "[2]"),
        (f"It is in the Act.\n\nSection 9 Rent\n\n(1) {RULE}\n\n(2) Mark this.", "[2]"),
        (f"The judge wrote:\n\n“3. {FACTS}\n\n4. Mark this.”", "[2]"),
    ],
)
def test_a_paragraph_has_its_own_lists_and_no_quoted_ones(inside, citation):
    text = f"1. {FACTS}\n\n2. {FACTS} {inside}\n\n{numbered('{}. ', [3, 4, 5])}"
    assert (cited(text, "Mark this"), cited(text, "p3.")) == (citation, "[3]")


def test_the_text_of_a_missing_paragraph_is_not_its_neighbours():
    text = f"{numbered('{}. ', [1, 2])}{numbered('', [3])}{numbered('{}. ', [4, 5, 6])}"
    assert [cited(text, f"p{number}.") for number in (2, 3, 4)] == ["[2]", None, "[4]"]


@pytest.mark.parametrize(
    ("title", "citation"),
    [
        ("On those grounds, the Court hereby rules:", "Order, 2"),
        ("ORDER", "ORDER, 2"),
        ("DISSENTING OPINION", "DISSENTING OPINION, [2]"),
        ("ANNEX A", "ANNEX A, [2]"),
    ],
)
def test_a_part_that_counts_from_1_again_is_named(title, citation):
    text = f"{numbered('{}. ', range(1, 7))}{title}\n\n1. {FACTS}\n\n2. Mark this, as it was said."
    assert (cited(text, "p2."), cited(text, "p6."), cited(text, "Mark this")) == ("[2]", "[6]", citation)


def test_a_judgment_with_no_paragraph_numbers_is_cited_by_its_divisions():
    motions = "Der Kläger beantragt,\n\n1. den Bescheid aufzuheben,\n\n2. die Akte vorzulegen.\n\nSo sei es."
    reasons = f"I.\n\n{GERMAN}\n\n{motions}\n\nII.\n\n1. a) {GERMAN}\n\nb) {GERMAN}\n\naa) {GERMAN}\n\nbb) Hier ist es."
    text = (
        f"Tenor\n\nI. Die Klage wird abgewiesen.\n\nII. Kosten trägt er.\n\nG r ü n d e :\n\n{reasons}\n\n2. {GERMAN}"
    )
    assert cited(text, "Kosten") == "Tenor, II"
    assert cited(text, "So sei es") == "Gründe, I"
    assert cited(text, "Hier ist es") == "Gründe, II.1 b) bb)"


def test_the_numbers_of_pages_cite_nothing():
    assert lexspan.outline("".join(f"{FACTS} {FACTS}\n\n{page}\n\n" for page in range(207, 212))) == []


def test_a_code_of_procedure_is_no_judgment():
    text = "".join(f"Article {n}\n\n1. {FACTS} The court held a hearing.\n\n2. It was p{n}.\n\n" for n in range(1, 5))
    assert cited(text, "p3.") == "Article 3(2)"


@pytest.mark.parametrize(
    ("numbers", "citation"),
    [
        (["(1)", "(1ZA)", "(1ZB)", "(1A)", "(2)"], "(1A)"),
        (["Section 7", "Section 8", "Section 8Z1", "Section 8Z2", "Section 9"], "Section 8Z2"),
        (["Article L. 5", "Article L.O. 6", "Article L. 7", "Article R** 8", "Article L. 9"], "Article R** 8"),
        (["1°", "2°", "3°", "3° ter", "4°"], "3° ter"),
        (["Art. 1º", "Art. 2º", "Art. 2º-A.", "Art. 2º-B.", "Art. 3º"], "Art. 2º-B"),
        (["§ 1", "§ 2¹⁴", "§ 3", "§ 3a⁹", "§ 4"], "§ 3a"),
        (["1.", "2.", "2.A.", "2.B.", "3."], "2.B"),
    ],
)
def test_inserted_numbers(numbers, citation):
    text = "".join(f"{number} {RULE} It is p{place}.\n\n" for place, number in enumerate(numbers))
    assert cited(text, "p3.") == citation
    assert len(lexspan.outline(text)) == len(numbers)


@pytest.mark.parametrize(("opening", "closing"), [("“", "” (NR)"), ("“", '" (NR)'), ("", " (NR)"), ("“", "")])
def test_an_amendment_is_cited_by_the_article_that_makes_it(opening, closing):
    quoted = f"{opening}Art. 14. O prazo é de um ano.\n\n§ 1º Conta-se do registro.\n\n§ 2º Não se prorroga.{closing}"
    text = f"Art. 1º A lei passa a vigorar com a redação:\n\n{quoted}\n\nArt. 2º Esta lei entra em vigor na data."
    assert [unit.citation for unit in lexspan.outline(text)] == ["Art. 1º", "Art. 2º"]


@pytest.mark.parametrize("gap", ["\n\n", " "])
def test_a_definition_after_a_list_is_not_its_last_item(gap):
    items = f"“Debt” means:\n\n(a) Money that is owed; and\n\n(b) Interest on it.{gap}“Day” means a weekday."
    text = f"1. Terms\n\n1.1 In this lease:\n\n{items}\n\n1.2 {RULE}\n\n2. Rent\n\n2.1 {RULE}"
    assert (cited(text, "Interest"), cited(text, "a weekday")) == ("1.1(b)", "1.1")


@pytest.mark.parametrize("closing", ["IN WITNESS WHEREOF they sign.", "Signed by the tenant", "Fait à Lyon, le 3 mai"])
def test_the_last_clause_ends_before_the_signatures(closing):
    text = f"1. Rent. {RULE}\n\n2. Law. It is that of Ohio.\n\n{closing}\n\nSCHEDULE 1\n\n1. {RULE}\n\n2. Mark this."
    assert [cited(text, words) for words in ("Ohio", closing, "Mark")] == ["2", None, "SCHEDULE 1, 2"]


def test_transitional_articles_that_count_from_1_are_named():
    articles = "Art. 1. Il comune è un ente locale.\nArt. 2. Il consiglio è eletto per {} anni.\n"
    text = f"TITOLO I\nPRINCIPI\n{articles.format('cinque')}DISPOSIZIONI TRANSITORIE\n{articles.format('due')}"
    assert (cited(text, "cinque"), cited(text, "due")) == ("Art. 2", "DISPOSIZIONI TRANSITORIE, Art. 2")


def test_a_missed_number_is_looked_for_again():
    clauses = [f"{number}. {RULE}\n\n" for number in range(1, 7)]
    clauses[2] = f"The owner says: “it is so. {clauses[2]}He adds: that is all.”\n\n".replace("“it is so. ", "\n“So.\n")
    assert [unit.citation for unit in lexspan.outline("".join(clauses))] == list("123456")


def test_numbers_apart_from_their_text_cite_nothing(caplog):
    pages = [f"{n}.\n\n{n}.1\n\n{n}.2\n\n{n}.3\n\nRent.\n\n{RULE}\n\n{RULE}\n\n{RULE}\n\n" for n in (1, 2, 3)]
    assert {chunk.citation for chunk in lexspan.chunk("".join(pages), 100)} == {None}
    assert "numbers stand apart" in caplog.text


def test_a_consolidated_text_may_quote_its_own_articles():
    articles = [f"Art. {number}. Le permis est valable. Il dure p{number}." for number in range(1, 7)]
    articles[2:4] = [f"(Loi du 3 mai 1990)\n\n«{article}»" for article in articles[2:4]]
    assert [cited("\n\n".join(articles), f"p{number}.") for number in (2, 3, 4)] == ["Art. 2", "Art. 3", "Art. 4"]


def test_a_heading_with_a_plain_number_may_hold_articles():
    sections = [f"§ {number} Frist\n(1) Die Frist ist ein Jahr.\n(2) Sie ruht nicht.\n" for number in range(1, 5)]
    text = f"I. Allgemeine Regeln\n{sections[0]}{sections[1]}II. Besondere Regeln\n{sections[2]}{sections[3]}"
    parents = [unit.parent.number for unit in lexspan.outline(text) if unit.number.startswith("§")]
    assert parents == ["I.", "I.", "II.", "II."]


@pytest.mark.parametrize("title", ["ORDER", "DISSENTING OPINION", "Judgment of Birch J."])
def test_a_longer_run_after_the_reasons_is_not_the_spine(title):
    text = f"{numbered('{}. ', [1, 2, 3])}{title}\n\n{numbered('{}. ', range(1, 6)).replace('was p', 'was q')}"
    assert cited(text, "p2.") == "[2]"
    assert cited(text, "q4.").startswith(title.rstrip("."))


@pytest.mark.parametrize("heading", ["D É C I D E :", "III. Decisão", "Beschluss"])
def test_a_heading_ends_the_last_paragraph(heading):
    assert cited(f"{numbered('{}. ', [1, 2, 3])}{heading}\n\nMark this.", "Mark") is None


def test_a_settlement_or_an_act_about_courts_is_no_judgment():
    assert cited(f"SETTLEMENT AGREEMENT\n\n{numbered('{}. ', [1, 2, 3])}", "p2.") == "2"
    act = "".join(f"{section} Appeals\n\n(1) {FACTS}\n\n(2) It was p{section}.\n\n" for section in (1, 2, 3))
    assert cited(act, "p2.") == "2(2)"


def test_a_files_sublist_in_the_style_of_the_paragraphs_is_no_paragraph():
    inner = f"<ol><li>{FACTS}</li><li>Mark this.</li></ol>"
    document = lexspan.read(f"<ol><li>{FACTS}{inner}</li><li>{FACTS} It was p2.</li><li>{FACTS}</li></ol>".encode())
    assert (cited(document, "Mark"), cited(document, "p2.")) == ("[1](2)", "[2]")


def test_three_short_clauses_are_an_outline():
    text = "1. You shall be 18 to join.\n\n2. Fees are due monthly.\n\n3. You may cancel.\n"
    assert [unit.citation for unit in lexspan.outline(text)] == ["1", "2", "3"]


def test_the_last_party_or_recital_holds_no_clauses():
    parties = "Between:\n(1) One Limited, a company; and\n(2) Two Limited, a company.\nWhereas:\n"
    recitals = "(A) The first sells goods.\n(B) The second wishes to buy them.\nIt is agreed as follows:\n"
    assert cited(f"{parties}{recitals}1. Rent\n{RULE}\n2. Term\nMark this. {RULE}", "Mark") == "2"


def test_a_rule_or_a_signature_within_a_clause_does_not_end_it():
    text = f"1. Notices\n\n(a) {RULE}\n\n________________\n\nBy: the agent\n\n(b) Mark this.\n\n2. Rent\n\n{RULE}"
    assert cited(text, "Mark") == "1(b)"


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_markdown_list_that_is_typed_in_ones_is_cited_by_what_holds_it(gap):
    items = ["1. Rent. It is due monthly:", "(a) by transfer; or", "(b) in cash.", "1. Repair. It is the landlord's."]
    text = gap.join(
        ["## Article 1", RULE, "## Article 2", *items, "1. Notice. It takes a month.", "## Article 3", RULE]
    )
    assert [cited(text, words) for words in ("Rent.", "in cash", "Repair.", "Notice.")] == ["Article 2"] * 4


def test_articles_of_one_paragraph_each_keep_its_number():
    text = "".join(f"Article {number}\n1. {RULE} It was p{number}.\n" for number in range(1, 5))
    assert cited(text, "p3.") == "Article 3(1)"
