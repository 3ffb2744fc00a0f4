"""Reads the name of a company or a person."""

from collections.abc import Iterator

from lexspan.evidence.values.passage import Passage

SPACE = r"(?: [ \xa0]{1,2} | \ ?\r?\n\ ? ) (?!\s)"  # a wider gap parts two lines of a title page
CAPITALISED = r"(?-i: [^\W_a-zß-ÿ] | [a-z]{1,3}-?[A-Z] | [a-z]+\.com )"  # "Acme", "3M", "eBay", "acme.com"
NO_WORD = (
    r"<no_names>(?![-.]\w) | (?:and|an?)\s | <seldom_in_names> (?! [-.]\w | ,?\s?(?:\w+,?\ ){0,3}<company_forms> )"
)
WORD = rf"(?: (?!{NO_WORD}) {CAPITALISED} (?:[\w&'’!+/@®™-]|\.(?=\w))*+ )"
ABBREVIATION = r"(?: (?: (?<=\b\w) | (?<=\b(?:Dr|Mr|Ms|St|Co)) | (?<=\b(?:Mrs|Pty|Pte|Pvt|Sdn|Mfg)) ) \. )"
# "Bank of Leeds", "Smith & Sons", "Acme (UK) Limited"
LINK = r"""(?: (?-i:(?=[a-z]))<in_names>(?!\d) | [&/]\s+
    | \((?-i:[A-Z])[\w.\ ]{1,20}\) \s+ (?=[^.,;(]{0,50}?<company_forms>) )"""
WORDS = rf"(?: {WORD} (?: {ABBREVIATION}? {SPACE} {LINK}? {WORD} ){{0,9}} )"
# ", Inc" and "plc", but not "incorporated in Scotland" or "Company Number 123"
ENDING = r"""(?: (?: \ \((?-i:[A-Z])[\w.\ ]{1,20}\) (?=,) )? \.? \s{0,2} ,? \s{0,3} (?=<company_forms>|<name_endings>)
    (?! (?-i:incorporated|company) | company\s+(?:n|reg) ) [\w/]+ (?:\.\w+)*+ )"""
FULL_STOP = r"(?: (?<!\w{5}) (?: (?<=\.\w) | (?<=\b(?:Co|Jr|Sr)) | (?<=Inc|Ltd|Esq) | (?<=Corp) ) \. )"
NAME = rf"""(?: {WORDS} | [a-z]+-[a-z]+ (?={ENDING}) ) {ENDING}{{0,3}} {FULL_STOP}?
    (?: ,?\s+ <trading_as> {WORDS} )?"""
NO_NAME = r"""(?:the\s*)? (?: (?:<party>|<placeholders>)++ | <before_place>* (?:<places>|<federations>)
    | <company_forms>\.? | <months> [\W\d]* (?:st|nd|rd|th)? | [\W\d]* | (?-i:[A-Z][a-z]?) | . )"""
DESCRIPTION = r"<places> (?:corporation|company|limited)"
# It ends a name that runs into an address, as in "Acme GmbH Mühlweg 8".
INNER_FORM = r"\s (?= <company_forms> (?-i:[A-Z]) ) (?!company|corp|limited) \w{3,}"
HOME = r"\s of \s (?!.*\bof\b) .* \s (?:<streets>|<buildings>) \Z"  # "Jane Smith of Mill House"
# What may follow a party's name: its short name in brackets, and its legal form.
SHORT_NAME = r"""[\s,]* \( \s* (?: [^()]{0,60} ["“'‘] | (?:the|herein\w*)\b | (?-i:[A-Z])[\w\s]{1,20}\) )"""
LEGAL_FORM = r"(?! (?<=Series|.Class) \s ) ,?\s+ (?:is\s+)? an?\s [^.;()]{0,50}? <bodies>"
WORD_START = r"""(?<![\w("“.&'’-]) (?-i:[A-Z]|[a-z]{1,3}[A-Z])"""


def name_at(passage: Passage) -> Passage | None:
    """None where the passage opens with a blank, a place, an address or just a role such as "Supplier"."""
    match = passage.opens_with(NAME)
    if not match:
        return None
    name = passage.at(match)
    if not is_company(name) and (form := name.search(INNER_FORM)):
        name = name.until(form.end())
    if not is_company(name) and (home := name.past(r"(?:the\s+)? \S+ \s").search(HOME)):
        name = name.until(home.start())
    is_address = name.search("<streets>") and name.search(r"\d")
    return None if is_address or name.is_just(NO_NAME) or name.is_just(DESCRIPTION) else name


def with_second_half(name: Passage, passage: Passage) -> Passage:
    """Makes one name of "Marks and Spencer plc", but not of an address and the next party."""
    is_whole = is_company(name) or name.search(r"\d") or passage.until(name.start).ends_with(r"\w,\s")
    joining = None if is_whole else passage.since(name.end).opens_with(r"\s (?-i:and) \s")
    other = joining and name_at(passage.since(joining.end()))
    return name.reaching(other.end) if other else name


def names_in_text(passage: Passage) -> Iterator[Passage]:
    done = passage.start
    for word in passage.each(WORD_START):
        if word.start() >= done and (name := name_at(passage.since(word.start()))):
            name = with_second_half(name, passage)
            yield name
            done = name.end


def is_company(name: Passage) -> bool:
    return bool(name.search(r"[\s,] <company_forms> \.? (?: \Z | ,?\s*<trading_as> )"))
