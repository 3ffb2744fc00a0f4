"""Finds a contract's parties."""

from collections.abc import Iterator

from lexspan.evidence.values.contract import Contract
from lexspan.evidence.values.names import LEGAL_FORM, SHORT_NAME, is_company, name_at, names_in_text
from lexspan.evidence.values.party_lists import LONGEST_LIST, listed
from lexspan.evidence.values.passage import Passage, Stated, Value, one_spaced

MOST_LISTS = 8  # that are tried
LIST_CUE = r"<between> (?!and\b) | \b parties \s*:?\s* (?=\(1\)|1\.)"
ADDRESS = r",?\s+ (?:an?|with|having|located|whose|herein\w+) \s"
# Before a description, a third party, or the rest of a longer name.
NO_PARTY = r"(?: \b(?:an?|by\s+the|subsidiary(?:,|\s+of)) | (?-i:[A-Z][a-z]+) (?<!Inc|Ltd) (?:\s+and)? ) \ {1,3}"


# "regulated by the Prudential Regulation Authority and the"
OVERSEER = r"<overseen> (?:by|with|on) \s+ the \s [^,;()]{0,100} \b and \s+ (?-i:the)\s+"

NEVER_PARTY = r"(?!secretary) <officers> of\b | (?:securities\s+and\s+)? exchange \s+ commission"


def parties(contract: Contract) -> list[Stated]:
    """By the surest way that gives two names or more."""
    best: list[Passage] = []
    for names in candidates(contract):
        by_name = {one_spaced(name.text).casefold().rstrip("."): name for name in reversed(names) if is_sure(name)}
        best = max(best, sorted(by_name.values()), key=len)
        if len(best) >= 2:
            break
    return [Stated(name, Value(one_spaced(name.text))) for name in best]


def is_sure(name: Passage) -> bool:
    """A regulator or an officer is no party. A lone word, or words with a number, may be a heading or an address."""
    if name.preceding.ends_with(OVERSEER, reach=160) or name.opens_with(NEVER_PARTY):
        return False
    if is_company(name):
        return not name.opens_with(r"\d+\.\d")
    rest = name.following.first(200)
    if rest.opens_with(r",\s* <officers> of\b"):
        return False
    if name.search(r"(?<!\S) \d [\d.]"):
        return bool(rest.opens_with(LEGAL_FORM))
    return bool(name.search(r"[\s.]") or rest.opens_with(rf"{SHORT_NAME} | {LEGAL_FORM} | {ADDRESS} | \ and\ "))


def candidates(contract: Contract) -> Iterator[list[Passage]]:
    """The list after "between" that gives short names, as a title page's does not, and then the less sure ways."""
    cues = [part.since(cue.end()) for part in contract.opening for cue in part.each(LIST_CUE)]
    lists = [rest.first(LONGEST_LIST).short_of(r"\bbetween\b | \bby\s+and\s+among\b") for rest in cues[:MOST_LISTS]]
    yield from (listed(words) for words in lists if words.first(500).search(SHORT_NAME))
    yield from map(listed, lists)
    yield [name for row in contract.rows(r"<party> (?:name\s*)? (?:\(.*\))?") if (name := name_at(row.body))]
    yield [name for part in contract.opening for name in described(part.first(LONGEST_LIST))]
    top = contract.all.first(2 * LONGEST_LIST)  # some contracts name their parties after the recitals
    if cue := top.search("<between>"):
        yield list(filter(is_company, listed(top.since(cue.end()).first(LONGEST_LIST))))
    yield list(described(top))[:2]
    yield list(signatories(contract.all))


def signatories(whole: Passage) -> Iterator[Passage]:
    """The companies that are named above the first signatures."""
    for at in whole.offsets_of(["By:", "BY:", "/s/"])[:1]:
        page = whole.since(max(at - 200, 0)).first(900)
        for name in filter(is_company, names_in_text(page)):
            is_signing = page.since(name.end).opens_with(r"[^:]{0,120} (?:by\s*:|/s/)")
            if is_signing and not page.until(name.start).ends_with(r"(?:by|source): \s*"):
                yield name


def described(passage: Passage) -> Iterator[Passage]:
    """The names in running text that have a legal form after them, and the companies that get a short name."""
    for name in names_in_text(passage):
        rest = passage.since(name.end)
        has_form = rest.past(r"\s*\([^()]*\)").opens_with(LEGAL_FORM)
        is_introduced = is_company(name) and rest.opens_with(rf"{SHORT_NAME} | {ADDRESS}")
        if (has_form or is_introduced) and not passage.until(name.start).ends_with(NO_PARTY):
            yield name
