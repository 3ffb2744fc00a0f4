"""Reads the name of a company or a person."""

from lexspan.evidence.values.passage import Passage

SPACE = r"(?: [ \xa0]{1,2} | \ ?\n\ ? ) (?!\s)"  # a wider gap parts two lines of a title page
CAPITALISED = r"(?-i: [^\W_a-zß-ÿ] | [a-z]{1,3}-?[A-Z] | [a-z]+\.com )"  # "Acme", "3M", "eBay", "acme.com"
WORD = rf"(?: (?! <no_names>(?![-.]\w) | (?:and|an?)\s ) {CAPITALISED} (?:[\w&'’!+/@®™-]|\.(?=\w))*+ )"
ABBREVIATION = r"(?: (?: (?<=\b\w) | (?<=\b(?:Dr|Mr|Ms|St|Co)) | (?<=\b(?:Mrs|Pty|Pte|Pvt|Sdn|Mfg)) ) \. )"
# "Bank of Leeds", "Smith & Sons", "Acme (UK) Limited"
LINK = r"(?: (?-i:(?=[a-z]))<in_names> | &\s+ | \((?-i:[A-Z])[\w.\ ]{1,20}\) \s+ (?=[^.,;(]{0,50}?<company_forms>) )"
WORDS = rf"(?: {WORD} (?: {ABBREVIATION}? {SPACE} {LINK}? {WORD} ){{0,9}} )"
ENDING = (
    r"(?: \.? \s{0,2} ,? \s{0,3} (?=<company_forms>|<name_endings>) (?!company\s+(?:n|reg|inc)) [\w/]+ (?:\.\w+)*+ )"
)
FULL_STOP = r"(?: (?<!\w{5}) (?: (?<=\.\w) | (?<=\b(?:Co|Jr|Sr)) | (?<=Inc|Ltd|Esq) | (?<=Corp) ) \. )"
NAME = rf"""(?: {WORDS} | [a-z]+-[a-z]+ (?={ENDING}) ) {ENDING}{{0,3}} {FULL_STOP}?
    (?: ,?\s+ <trading_as> {WORDS} )?"""
NO_NAME = r"""(?:the\s*)? (?: <party> | <before_place>* (?:<places>|<federations>) | <company_forms>\.?
    | <months>[\W\d]* | [\W\d]* | . )"""


def name_at(passage: Passage) -> Passage | None:
    """None where the passage opens with a blank, a place, an address or just a role such as "Supplier"."""
    match = passage.opens_with(NAME)
    if not match or (name := passage.at(match)).is_just(NO_NAME) or name.is_just(r"<places> (?:corporation|company)"):
        return None
    return None if name.search("<streets>") and name.search(r"\d") else name


def is_company(name: Passage) -> bool:
    return bool(name.search(r"[\s,] <company_forms> \.? (?: \Z | ,?\s*<trading_as> )"))
