"""The values of a contract's clauses. The contracts here are model-written."""

import pickle
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexspan

OPENING = 'This Agreement is made on 1 March 2024 (the "Effective Date") between Acme Limited and Bolt, Inc.'
FILLER = """8. Assignment. Neither party may assign this Agreement without the prior written consent of the other party.

9. Notices. A notice under this Agreement must be in writing."""


def contract(*clauses, opening=OPENING):
    return "\n\n".join(["Supply Agreement", opening, "The parties agree as follows.", *clauses, FILLER])


def valued(text, label):
    return [x for kind in lexspan.clauses(text) if kind.label == label for x in kind.highlights if x.value]


def values(text, label):
    return [clause.value for clause in valued(text, label)]


@pytest.mark.parametrize(
    ("opening", "names"),
    [
        (
            "This Agreement is by and between Acme Pumps, Inc., a Delaware corporation located at 5 Mill Road, Suite "
            '300, Austin, TX 78701 ("Acme"), and eBolt GmbH, a German company ("Bolt"). Acme and Bolt are Parties.',
            ["Acme Pumps, Inc.", "eBolt GmbH"],
        ),
        (
            "PARTIES\n\n(1) ACME (UK) LIMITED incorporated in England and Wales with company number 01234567 whose "
            "office is at 1 Mill Lane, Leeds (Supplier).\n\n(2) The Secretary of State for Health and Social Care of "
            "39 Victoria Street, London (Authority).",
            ["ACME (UK) LIMITED", "The Secretary of State for Health and Social Care"],
        ),
        (
            'This Agreement is among Acme Research and Engineering Company ("Acme"), Bolt LLC d/b/a Bolt Works '
            '("Bolt"), and The University of Iowa ("University").',
            ["Acme Research and Engineering Company", "Bolt LLC d/b/a Bolt Works", "The University of Iowa"],
        ),
        (
            "This Agreement is between Acme\r\nPumps Limited of 5 Mill Road, Leeds LS1 1AA and Bolt and Nut plc.",
            ["Acme Pumps Limited", "Bolt and Nut plc"],
        ),
        ("This Agreement is between WATER NOW, INC. and US Foods, Inc.", ["WATER NOW, INC.", "US Foods, Inc."]),
        ("Customer: Acme Health, Inc.\nProvider: Bolt Software B.V.", ["Acme Health, Inc.", "Bolt Software B.V."]),
        ('Acme Corp. ("Acme") and Bolt Ltd. ("Bolt") make this Agreement.', ["Acme Corp.", "Bolt Ltd."]),
        ('This Agreement is between Acme Corp. ("Acme") and __________ ("Distributor").', ["Acme Corp."]),
        ('This Agreement is between [Name of Supplier] ("Supplier") and [***] ("Customer").', []),
        ("This Agreement is between the Supplier and the Customer.", []),
        ("This Agreement is between the Disclosing Party and the Borrower.", []),
        ("This Agreement is between Company Name, a Texas corporation, and Acme Limited.", ["Acme Limited"]),
        ("This Agreement is between Acme GmbH Mühlweg 8 and INSERT COMPANY.", ["Acme GmbH"]),
        ("This Agreement is between Acme Limited and\n\nPreamble\n\nIt follows talks.", ["Acme Limited"]),
        (
            "This Agreement is between Acme Bank plc, regulated by the Prudential Regulation Authority and the "
            'Financial Conduct Authority ("Bank"), and Jane Smith of Mill House, York ("Customer").',
            ["Acme Bank plc", "Jane Smith"],
        ),
        (
            'This Amendment is between Acme, Inc. ("Acme") and Bolt plc ("Bolt"), and amends a Lease by and among '
            'Nut LLC ("Nut"), Rivet AB ("Rivet") and Bolt.',
            ["Acme, Inc.", "Bolt plc"],
        ),
        (
            'This Agreement is between Acme Limited ("Acme") and Jane Smith, director of Bolt plc ("Bolt").',
            ["Acme Limited", "Bolt plc"],
        ),
        ("This Agreement is between Acme Limited (the Company) and Jane Smith (you).", ["Acme Limited", "Jane Smith"]),
        ("The work will take place between April 1st and June 30th.", []),
        (
            "This Agreement is between Acme (North America), Inc., of Mill and Forge Park, Troy, and Bolt plc.",
            ["Acme (North America), Inc.", "Bolt plc"],
        ),
    ],
)
def test_parties(opening, names):
    assert values(contract(opening=opening), "Parties") == names


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("on July 11 , 2006", "2006-07-11"),
        ("as of this 19th day of July, 2018", "2018-07-19"),
        ("in Leeds on the twenty-first day of May 2020", "2020-05-21"),
        ("on Sept. 29, 2004", "2004-09-29"),
        ("on 2024-03-04", "2024-03-04"),
        ("on Tuesday, 2 May 2023", "2023-05-02"),
        ("on          2023", None),
        ("on 9/28/2004", "2004-09-28"),
        ("on 28.09.2004", "2004-09-28"),
        ("on 05/05/2020", "2020-05-05"),
        ("on 03/04/2023", None),
        ("on 12/25/98", "1998-12-25"),
        ("on 25/12/23", "2023-12-25"),
        ("on 12/25/65", None),
        ("on 31/02/20", None),
        ("on February 30, 2021", None),
        ("as of September ___, 2019", None),
        ("this ___ day of May, 2019", None),
        ("on [***]", None),
        ("in May 2019", None),
    ],
)
def test_the_agreement_date(written, value):
    opening = f"This Agreement is made {written} between Acme Limited and Bolt, Inc."
    opening += " It replaces the Supply Agreement dated 2 January 2001."
    assert values(contract(opening=opening), "Agreement Date") == [value] * bool(value)


@pytest.mark.parametrize(
    "opening",
    [
        "This First Amendment to Supply Agreement dated January 1, 2019 is entered into on May 2, 2023.",
        "Acme and Bolt made a Supply Agreement on 1 May 2019, effective 1 June 2019. This Deed is dated 2 May 2023.",
        "This Amendment, dated May 2, 2023, amends the Lease between Acme and Bolt, Inc. effective January 1, 2019.",
        'This Deed is dated 2 May 2023, and amends a Lease effective 1 May 2019 (the "Original Effective Date").',
        "This Statement of Work, under the MSA dated 1 January 2019, was made on 2 May 2023.",
        "Further to our proposal dated 3 April 2023, we have made this Agreement, dated 2 May 2023.",
        "Draft dated 3 April 2023\n\nThis Agreement, dated 2 May 2023, is for pumps.",
        "This Deed is dated 2 May 2023. The last day is changed from 30 June 2024 to 30 June 2026.",
        "3 April 2023\n\nThis Agreement is made on 2 May 2023.",
    ],
)
def test_the_date_of_another_document_is_not_the_contracts(opening):
    text = contract(opening=opening)
    assert (values(text, "Agreement Date"), values(text, "Effective Date")) == (["2023-05-02"], [])


@pytest.mark.parametrize(
    ("start", "second_signature", "dates"),
    [
        ("take effect on the date on which the last party signs it", "9 June 2020", ["2020-06-09", "2022-06-09"]),
        ("take effect from the date of last signature", "______", []),
        ("commence on 1 July 2020 or, if later, the Closing Date,", "", []),
        ("commence once the Conditions are satisfied", "", []),
        ("commence no later than 1 August 2020", "", []),
        ("commence on signature of the Acceptance Certificate", "9 June 2020", []),
        ("commence on the date of execution of the first Order", "9 June 2020", []),
        ("commence on the date first used by the Customer", "", []),
        ("commence 03/04/2024", "", []),
        ("run from the Delivery Date", "", []),
    ],
)
def test_a_start_that_hangs_on_an_event(start, second_signature, dates):
    term = f"1. Term. The term of this Agreement shall {start} and shall continue for two years."
    text = contract(term, opening="This Agreement is dated 5 June 2020.")
    text += f"\n\nBy: ______\nDate: 7 June 2020\n\nBy: ______\nDate: {second_signature}"
    assert values(text, "Effective Date") + values(text, "Expiration Date") == dates


@pytest.mark.parametrize("ending", ["terminate and be of no further force and effect", "cease to be effective"])
def test_an_end_is_no_start(ending):
    term = f"1. Term. This Agreement shall {ending} two years from the date hereof."
    text = contract(term, opening="This Agreement is dated 5 June 2020.")
    assert (values(text, "Effective Date"), values(text, "Expiration Date")) == ([], ["2022-06-05"])


@pytest.mark.parametrize(
    "words",
    [
        '"Commencement Date" means 1 April 2024 or, if later, the day of approval.',
        'It is effective on the later of the day of approval and 1 April 2024 (the "Commencement Date").',
        "It is effective on 1 April 2024 or the day of\r\napproval, whichever is later.",
        "Commencement Date: TBD\nOrder Date: 1 April 2024",
        "Commencement Date:\nInvoice Date: 1 April 2024",
    ],
)
def test_a_start_that_is_open_has_no_value(words):
    term = "1. Term. This Agreement shall commence on the Commencement Date and shall continue for three years."
    text = contract(term, opening=words)
    assert values(text, "Effective Date") == values(text, "Expiration Date") == []


@pytest.mark.parametrize(
    ("line", "label", "value"),
    [
        ("Term: 1 April 2024 - 31 March 2025", "Expiration Date", "2025-03-31"),
        ("Terms: Net 30 days", "Expiration Date", None),
        ("Quote Date: 1 February 2024", "Agreement Date", None),
        ("Governing Law: ☐ Delaware ☒ Ohio", "Governing Law", "Ohio"),
        ("Governing Law: Delaware ☐ Ohio ☒", "Governing Law", None),
        ("Governing Law: England or Scotland", "Governing Law", None),
        ("Renewal: None. Fees are payable annually.", "Renewal Term", None),
        ("Auto-renewal: 12 months, with no notice", "Notice Period To Terminate Renewal", None),
    ],
)
def test_a_line_of_an_order_form(line, label, value):
    assert values(contract(opening=f"Start Date: 1 April 2024\n{line}"), label) == [value] * bool(value)


@pytest.mark.parametrize(
    ("rows", "dates"),
    [
        ("Effective Date: 14 February 2024\nSubscription Start Date: 1 April 2024", ["2024-02-14", "2025-04-01"]),
        ("Order Date: 14 February 2024\nStart Date: on installation", []),
        ("Order Date: 14 February 2024", ["2024-02-14", "2025-02-14"]),
        ("Expiration Date: 29 February 2024\nStart Date: 1 April 2024", ["2024-04-01", "2025-04-01"]),
    ],
)
def test_an_order_forms_term_counts_from_its_start_date(rows, dates):
    text = contract(opening=f"{rows}\nSubscription Term: 12 months")
    assert values(text, "Effective Date") + values(text, "Expiration Date") == dates


@pytest.mark.parametrize(
    ("clause", "title", "names"),
    [
        ("Governing Law. This Agreement is governed by English law.", "Supplier Terms", ["England"]),
        ("Governing Law. England.", "Supplier Terms", ["England"]),
        ("Governing Law. This Agreement is governed by the laws of the Customer's state.", "Supplier Terms", []),
        ("Fees. The fees are due monthly.", "Supplier Terms", ["Ireland"]),
        ("Fees. The fees are due monthly.", "Standard Contractual Clauses", []),
        ("Fees. The fees are due monthly.", "Form of Guarantee", []),
    ],
)
def test_an_annex_gives_the_law_only_if_it_holds_the_contracts_own_terms(clause, title, names):
    annex = f"\n\nSchedule 1\n\n{title}\n\n1. Governing law. This Agreement shall be governed by the laws of Ireland."
    assert values(contract(f"7. {clause}") + annex, "Governing Law") == names


def test_the_dates_of_an_attached_document_are_not_the_contracts():
    annex = "\n\nExhibit A\n\nNon-Disclosure Agreement\n\n1. Term. This Agreement shall commence on 1 May 2019 and "
    annex += "shall continue for five years.\n\nBy: /s/ Jane Smith\nDate: 5 May 2019"
    text = contract("7. Fees. The fees are due monthly.", opening="This Agreement is between Acme and Bolt.") + annex
    assert values(text, "Agreement Date") == values(text, "Effective Date") == values(text, "Expiration Date") == []


def test_a_filed_contract_is_no_annex():
    text = (
        f"Exhibit 10.1\n\nGUARANTY\n\n{OPENING}\n\n7. Law. This Guaranty is governed by the laws of Ohio.\n\n{FILLER}"
    )
    assert values(text, "Governing Law") == ["Ohio"]


@pytest.mark.parametrize(
    ("section", "label", "value"),
    [
        ("Term. Two years.", "Expiration Date", "2026-03-01"),
        ("Term. Fees are due in 30 days.", "Expiration Date", None),
        ("Limitation of Liability. £50,000.", "Cap On Liability", "£50,000"),
        ("Limitation of Liability. The fees reflect this allocation of risk.", "Cap On Liability", None),
    ],
)
def test_a_terse_section(section, label, value):
    assert values(contract(f"7. {section}"), label) == [value] * bool(value)


@pytest.mark.parametrize(
    ("words", "ends"),
    [
        ("The free trial under this Agreement shall commence on the Effective Date and continue for 30 days.", []),
        ("The obligations of confidentiality in this Agreement shall continue for a period of five years.", []),
        ("This Agreement shall renew for successive one-year terms unless either party gives notice.", []),
        ("The term of the Agreement shall be extended for an additional period of two years.", []),
        ('This Agreement shall continue for five Contract Years.\n\n2. "Contract Year" means a calendar year.', []),
        ("This Agreement shall take effect on Completion.\n\n2. The term of this Agreement shall be three years.", []),
        ("This Confidentiality Agreement shall continue for two years.", ["2026-03-01"]),
        ("Unless it is extended by the parties, this Agreement shall continue for two years.", ["2026-03-01"]),
    ],
)
def test_only_the_contracts_own_first_term_gives_its_expiry(words, ends):
    text = contract(f"1. Term. {words}", opening="This Agreement is dated 1 March 2024.")
    assert values(text, "Expiration Date") == ends


def test_a_term_does_not_count_from_the_date_of_an_amendment():
    words = '1. Clause 3 is replaced with: "The term of this Agreement shall be five years."'
    assert not values(contract(words, opening="This Amendment is made on 4 June 2023."), "Expiration Date")


def test_a_british_definition_gives_the_start():
    term = "2. Term. This agreement begins on the Commencement Date and shall continue for an initial term of one year."
    text = contract("Commencement Date: means the date of this agreement.", term, opening="Dated 5 June 2020")
    assert values(text, "Expiration Date") == ["2021-06-05"]


def test_an_amendment_gives_the_new_end():
    words = "1. Term. The term of the Agreement, which was to expire on 30 June 2025, shall now expire on 30 June 2026."
    assert values(contract(words), "Expiration Date") == ["2026-06-30"]
    assert not values(
        contract("1. Term. The term of the Agreement is hereby extended for two years."), "Expiration Date"
    )


def test_an_undated_opening_gives_way_to_the_last_signature():
    opening = "This Agreement is between Acme Limited and Bolt, Inc."
    term = '1. Term. This Agreement shall commence on the date of the last signature (the "Effective Date").'
    signatures = "\n\nAcme Limited\nBy: ______\nDate: 2 May 2021\n\nBolt, Inc.\nBy: ______\nDate: May 17, 2021"
    text = contract(term, opening=opening) + signatures
    assert values(text, "Agreement Date") == values(text, "Effective Date") == ["2021-05-17"]


def test_a_cover_page_gives_the_agreement_date_but_a_start_date_is_none():
    assert values(contract(opening="Date of Agreement: 5 June 2020"), "Agreement Date") == ["2020-06-05"]
    assert values(contract(opening="Start Date: 5 June 2020"), "Agreement Date") == []


def test_a_contract_may_start_on_another_day_than_it_is_made():
    text = contract(opening="This Agreement is dated 5 June 2020 and is effective as of 1 July 2020.")
    assert (values(text, "Agreement Date"), values(text, "Effective Date")) == (["2020-06-05"], ["2020-07-01"])
    assert not values(contract(opening="This Agreement is dated 5 June 2020."), "Effective Date")


@pytest.mark.parametrize(
    ("words", "value", "note"),
    [
        ("expire on 30 June 2026", "2026-06-30", None),
        ("continue for two (2) years, ending on February 28, 2026", "2026-02-28", None),
        ("continue for a period of three (3) years", "2027-03-01", "3 years from 2024-03-01"),
        ("continue for an initial term of eighteen months", "2025-09-01", "18 months from 2024-03-01"),
        ("continue until the fifth (5th) anniversary of the Effective Date", "2029-03-01", "5 years from 2024-03-01"),
        ("continue for one year from 31 January 2025", "2026-01-31", "1 year from 2025-01-31"),
        ("continue for two (2) years and six (6) months", "2026-09-01", "30 months from 2024-03-01"),
        ("expire on the earlier of 30 June 2027 and 31 December 2025", "2025-12-31", None),
        ("continue for a year or until 31 December 2026, whichever is earlier", "2025-03-01", "1 year from 2024-03-01"),
        ("continue, after a trial period of 30 days, for three years", "2027-03-01", "3 years from 2024-03-01"),
        ("last two years, save that clause 5 shall last until 1 May 2030", "2026-03-01", "2 years from 2024-03-01"),
        ("last two years, and clause 5 shall survive until 1 May 2030", "2026-03-01", "2 years from 2024-03-01"),
        ("continue for two years from and after the Effective Date", "2026-03-01", "2 years from 2024-03-01"),
        ("continue for three years or, if later, until the last Order expires", None, None),
        ("continue for two years calculated from the date of first delivery", None, None),
        ("last two years, and may be extended until 1 May 2030", "2026-03-01", "2 years from 2024-03-01"),
        ("last two years, but the buyer may terminate on 1 May 2025", "2026-03-01", "2 years from 2024-03-01"),
        ("last two years, with prices fixed until 31 December 2024", "2026-03-01", "2 years from 2024-03-01"),
        ("continue until 31 December 2024 and for a period of three years thereafter", None, None),
        ("continue for the remainder of the year and for three years thereafter", None, None),
        ("continue until the third anniversary following the first sale", None, None),
        ("continue for the life of the Patents plus five years", None, None),
        ("continue until the Services are completed and for one year thereafter", None, None),
        ("continue until terminated, and its duties shall survive for three years", None, None),
        ("continue for a period of [***] years", None, None),
        ("continue for a period of three (5) years", None, None),
        ("continue for two years after the Launch Date", None, None),
        ("continue until the later of 30 June 2026 and the expiry of the last patent", None, None),
        ("continue until terminated by either party on 30 days' written notice", None, None),
        ("continue in effect, and shall renew for successive periods of one year", None, None),
    ],
)
def test_the_expiry(words, value, note):
    text = contract(f"1. Term. The term of this Agreement shall commence on the Effective Date and shall {words}.")
    found = [(clause.value, clause.value_note) for clause in valued(text, "Expiration Date")]
    assert found == [(value, note and f"worked out: {note}")] * bool(value)


@pytest.mark.parametrize(
    ("length", "warning", "renewal", "notice"),
    [
        ("for successive one-year terms", "at least one hundred and twenty days before", ["1 year"], ["120 days"]),
        ("for further periods of 24 months", "not less than three (3) months prior to", ["24 months"], ["3 months"]),
        ("from year to year", "ten Business Days before", ["1 year"], ["10 business days"]),
        ("annually", "no more than 180 days and no less than 90 days before", ["1 year"], ["90 days"]),
        ("after 36 months for successive terms of one year", "60 days before", ["1 year"], ["60 days"]),
        ("annually, at fees that may rise on 60 days' notice,", "90 days before", ["1 year"], ["90 days"]),
        ("for an indefinite period, with fees invoiced annually,", "90 days before", [], ["90 days"]),
        ("annually", "30 days before, or the Supplier 180 days before,", ["1 year"], []),
        ("annually", "30 days before, or Bolt 180 days before,", ["1 year"], []),
        ("annually", "not more than 90 days before", ["1 year"], []),
        ("on each anniversary for a further two years", "30 days before", ["2 years"], ["30 days"]),
        ("for successive semi-annual periods", "30 days before", [], ["30 days"]),
        ("each quarter, billed monthly,", "30 days before", [], ["30 days"]),
        ("annually", "within 30 days after", ["1 year"], []),
        ("for successive one- or two-year terms", "60-90 days before", [], []),
        ("for successive terms, with an annual price increase,", "between 60 and 90 days before", [], []),
        ("for successive [***] year terms", "at least [***] days before", [], []),
    ],
)
def test_renewal_and_notice(length, warning, renewal, notice):
    text = contract(
        f"1. Renewal. After the initial five-year term, this Agreement shall automatically renew {length} unless "
        f"either party gives written notice of non-renewal {warning} the end of the then-current term."
    )
    assert (values(text, "Renewal Term"), values(text, "Notice Period To Terminate Renewal")) == (renewal, notice)


@pytest.mark.parametrize(
    ("law", "names"),
    [
        ("THE INTERNAL LAWS OF THE STATE OF NEW YORK WITHOUT REGARD TO CONFLICTS", ["New York"]),
        ("the laws of the United States and of the State of Texas", ["Texas"]),
        ("the law of England and Wales", ["England and Wales"]),
        ("Scots law, and the parties submit to the courts of England", ["Scotland"]),
        ("the laws of Washington, D.C", ["Washington, D.C."]),
        ("the laws of Papua New Guinea", ["Papua New Guinea"]),
        ("the laws of the state in which the Customer has its office", []),
        ("the laws of Canada, and the courts of the State of Ohio have jurisdiction", ["Canada"]),
        ("the laws of Australia, without regard to the laws of England", ["Australia"]),
        ("the laws of Japan if Acme is the defendant, and the laws of New York if Bolt is", []),
        ("the laws of England or Scotland, as the Order says", []),
        ("the laws of [***], and the courts of the State of Ohio have jurisdiction", []),
    ],
)
def test_the_governing_law(law, names):
    text = contract(f"1. Governing Law. This Agreement shall be governed by and construed in accordance with {law}.")
    assert values(text, "Governing Law") == names


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("Any arbitration is governed by Swiss law, but this Agreement is governed by English law.", ["England"]),
        ("The Standard Contractual Clauses shall be governed by the laws of Ireland.", []),
        ("This Agreement shall not be governed by the laws of New York, but by the laws of Texas.", ["Texas"]),
        ("For Customers in the Americas, this Agreement is governed by the laws of California.", []),
    ],
)
def test_another_law_is_not_the_contracts(words, names):
    assert values(contract(f"1. Governing Law. {words}"), "Governing Law") == names


@pytest.mark.parametrize(
    ("limit", "caps"),
    [
        ("five million US dollars ($5,000,000) in the aggregate", ["$5,000,000"]),
        ("£2 million, except for fraud", ["£2 million"]),
        ("the greater of €10,000 and the Fees for a year", ["the greater of €10,000 and the Fees for a year"]),
        ("$500 or the fees paid, whichever is greater", ["$500 or the fees paid, whichever is greater"]),
        ("the sum set out in Schedule 2", ["£750,000"]),
        ("£1m", ["£1m"]),
        ("€ 250 000", ["€ 250 000"]),
        ("$100 multiplied by the number of users", ["$100 multiplied by the number of users"]),
        ("S$500,000", ["S$500,000"]),
        ("$500,000 CAD", ["$500,000 CAD"]),
        ("£100,000 or, if higher, the Charges", ["£100,000 or, if higher, the Charges"]),
        ("twice the fees set out in Schedule 2", ["twice the fees set out in Schedule 2"]),
        ("the least of:\n\n(a) £5;\n\n(b) £6; and\n\n(c) the fees", ["the least of: (a) £5; (b) £6; and (c) the fees"]),
        ("$1,000, provided that this does not apply to fraud", ["$1,000"]),
        ("five hundred thousand dollars ($50,000)", []),
        ("$[***]", []),
    ],
)
def test_a_cap(limit, caps):
    cap = f"1. Limitation of Liability. In no event shall either party's total liability for damages exceed {limit}."
    assert values(contract(cap) + "\n\nSchedule 2\n\nThe sum is £750,000.", "Cap On Liability") == caps


@pytest.mark.parametrize(
    "formula",
    [
        "the fees for the Services provided in the 12 months before the claim",
        "the fees paid to Bolt, Inc. under Order No. 5 in the prior year",
        "the greater of the fees (whether or not invoiced) and $1,000,000",
        "the fees paid, regardless of the form of action, or $1,000, whichever is greater",
    ],
)
def test_a_formula_is_given_whole(formula):
    cap = f"1. Liability. In no event shall either party's total liability for damages exceed {formula}."
    assert values(contract(cap), "Cap On Liability") == [formula]


@pytest.mark.parametrize(
    "words",
    [
        "shall not be liable for any claim unless its amount, with all other claims, exceeds £50,000",
        "shall not be liable for any delay of more than 30 days in payment of the fees",
        "agrees that its liability for liquidated damages shall not exceed 5% of the price",
        "is liable for no more than: payments under Section 8; damages for injury; and other damages up to $100,000",
        "shall have no liability for any claim that does not exceed $10,000",
        "shall have no liability for any claim made more than 12 months after the fees were paid",
        "accepts that its liability for damages may exceed the fees paid",
    ],
)
def test_a_floor_or_a_time_limit_is_no_cap(words):
    assert not values(contract(f"1. Limitation of Liability. The Supplier {words}."), "Cap On Liability")


STANDARD_TERMS = """
1. Term. This Agreement will start on the Start Date, continue through the Subscription Period, and automatically
renew for additional Subscription Periods unless one party gives notice of non-renewal before the end of the term.

2. Liability Cap. Each party's total cumulative liability for all claims will not be more than the General Cap Amount.

3. Governing Law. The Governing Law will govern all interpretations and disputes about this Agreement, without regard
to its conflict of laws provisions.
"""
ROWS = {
    "Start Date": "15 January 2025",
    "Subscription Period": "[ ] 12 months [x] 24 months",
    "General Cap Amount": "2x the fees paid in the 12 months before the claim",
    "Governing Law": "The laws of the State of Delaware",
}
TABLE = "".join(f"<tr><td>{label}<td>{words}" for label, words in ROWS.items())
PARAGRAPHS = "".join(f"<p>{clause}" for clause in STANDARD_TERMS.split("\n\n"))


@pytest.mark.parametrize(
    "source",
    [
        "".join(f"{label}: {words}\n" for label, words in ROWS.items()) + STANDARD_TERMS,
        STANDARD_TERMS + "".join(f'\n4.{n} "{x}" means {ROWS[x]}.\n' for n, x in enumerate(ROWS, 1)),
        f"<!doctype html><table>{TABLE}</table>{PARAGRAPHS}".encode(),
    ],
    ids=["lines", "definitions", "table"],
)
def test_terms_are_followed_to_their_values(source):
    document = lexspan.read(source) if isinstance(source, bytes) else lexspan.Document(source)
    found = {x.label: x for kind in lexspan.clauses(document) for x in kind.highlights if x.value}
    assert {label: clause.value for label, clause in found.items()} == {
        "Effective Date": "2025-01-15",
        "Expiration Date": "2027-01-15",
        "Renewal Term": "24 months",
        "Governing Law": "Delaware",
        "Cap On Liability": ROWS["General Cap Amount"],
    }
    (source,) = found["Cap On Liability"].value_sources
    assert "2x the fees" in source.text == document.text[source.start : source.end]


def test_definitions_that_go_round_in_a_circle_give_no_value():
    text = contract(
        '1. "Start Date" means the Go-Live Date.',
        '2. "Go-Live Date" means the Start Date.',
        "3. Term. This Agreement shall commence on the Start Date and shall continue for a period of two years.",
        opening="This Agreement is dated 5 June 2020.",
    )
    assert values(text, "Expiration Date") == values(text, "Effective Date") == []


def test_a_value_is_kept_by_pickle_and_to_dict():
    text = contract("1. Term. This Agreement begins on the Effective Date and shall continue for three years.")
    found = pickle.loads(pickle.dumps(lexspan.clauses(text)))
    (clause,) = next(kind.to_dict()["highlights"] for kind in found if kind.label == "Expiration Date")
    assert (clause["value"], clause["value_sources"][0]["text"]) == ("2027-03-01", "made on 1 March 2024")
    assert found.not_found


PHRASES = """This Agreement|is dated|between|and|Acme, Inc.|(the "Effective Date")|shall commence on|the day after
|1 May 2020|9999-12-31|31/02/20|ninety hundred years from|the Term|shall renew for|999 years|[***]|the laws of
|ıtaly|liability|shall not exceed|$|Section 1|set out in|Date:|By:|(|)|\t|\n\n|.""".replace("\n|", "|").split("|")


@settings(max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(PHRASES), max_size=25))
def test_any_words_give_exact_offsets(parts):
    words = " ".join(parts)
    text = contract(f"1. Term. This Agreement shall commence on {words}", opening=words)
    for kind in lexspan.clauses(text):
        passages = [own for clause in kind.highlights for own in (clause, *clause.value_sources)]
        assert all(text[x.start : x.end] == x.text == x.text.strip() != "" for x in passages)


def test_the_values_of_real_contracts(in_process, shared, tmp_path):
    folder = shared / "data/evidence/cuad_whole"
    in_process("clauses", folder / "test.jsonl.gz", "-o", "found.jsonl")
    files = folder / "test.jsonl.gz", folder / "values.jsonl.gz", tmp_path / "found.jsonl"
    lines = subprocess.check_output([sys.executable, shared / "tools/score_values.py", *files], text=True).splitlines()
    precision, _, f1 = map(float, next(line for line in lines if line.startswith("all")).split()[2::2])
    assert precision >= 90 and f1 >= 85
