"""Finds a contract's parties."""

from collections.abc import Iterator

from lexspan.evidence.values.contract import Contract
from lexspan.evidence.values.names import is_company, name_at
from lexspan.evidence.values.passage import Passage, Stated, Value, one_spaced

LONGEST_LIST, MOST_LISTS = 2500, 8  # characters after "between", and how many such lists are tried
NUMBER = r"(?: \(\w{1,3}\) | (?<!\S)\d\.(?=\s) )"
LABEL = r"(?: (?:the\s+)? <party> (?:name\s*)? (?:\([^()]*\)\s*)? : )"
SEPARATOR = rf"(?P<joining> <joining> :? | ; | {NUMBER} | {LABEL} ) | (?P<open>\() | (?P<close>\)) | , | \n | \s\s\s"
BEFORE_NAME = rf"""(?: [\s:,;] | {NUMBER} | {LABEL} | and\b | -{{3,}}+ | (?-i:the)\s
    | (?:the\s+)? (?:following\s+)? parties\b | undersigned )*+"""
END_OF_LIST = r"""[)"”] \. \s (?!\s*(?:and\b|\())
    | (?-i:[a-z\d]{4}) [.:] \s+ (?-i:[A-Z][a-z]+\ [a-z]{2} | 1\.\s) | \b(?:agrees?|hereby|covers)\b"""
# What follows a party's name: its short name in brackets, its legal form, or anything else that describes it.
SHORT_NAME = r"""[\s,]* \( \s* (?: [^()]{0,60} ["“'‘] | (?:the|herein\w*)\b | (?-i:[A-Z])[\w\s]{1,20}\) )"""
LEGAL_FORM = r",?\s+ (?:is\s+)? an?\s [^.;()]{0,50}? <bodies>"
DESCRIPTION = r"[\s,]* (?: <describing> | \( )"
WORD_START = r"""(?<![\w("“.&'’-]) (?-i:[A-Z]|[a-z]{1,3}[A-Z])"""


def parties(contract: Contract) -> list[Stated]:
    """By the surest way that gives two names or more."""
    best: list[Passage] = []
    for names in candidates(contract):
        by_name = {one_spaced(name.text).casefold().rstrip("."): name for name in reversed(names)}
        best = max(best, sorted(by_name.values()), key=len)
        if len(best) >= 2:
            break
    return [Stated(name, Value(one_spaced(name.text))) for name in best]


def candidates(contract: Contract) -> Iterator[list[Passage]]:
    """The list after "between" that gives short names, as a title page's does not, and then the less sure ways."""
    cues = [part.since(cue.end()) for part in contract.opening for cue in part.each("<between>")]
    lists = [rest.first(LONGEST_LIST).short_of(r"\bbetween\b") for rest in cues[:MOST_LISTS]]
    yield from (listed(own) for own in lists if own.first(500).search(SHORT_NAME))
    yield from map(listed, lists)
    yield [name for row in contract.rows(r"<party> (?:name\s*)? (?:\(.*\))?") if (name := name_at(row.body))]
    yield [name for part in contract.opening for name in described(part.first(LONGEST_LIST))]
    top = contract.all.first(2 * LONGEST_LIST)  # some contracts name their parties after the recitals
    if cue := top.search("<between>"):
        yield list(filter(is_company, listed(top.since(cue.end()).first(LONGEST_LIST))))
    yield list(described(top))[:2]


def listed(passage: Passage) -> list[Passage]:
    """The names in a list such as: Acme, Inc., a Delaware corporation ("Acme"), and Bolt Limited of Leeds."""
    first = name_at(passage.past(BEFORE_NAME))
    names, depth = [first] if first else [], 0
    for mark in passage.each(SEPARATOR):
        done = names[-1].end if names else passage.start
        if mark.start() < done:
            continue
        depth = max(depth + bool(mark["open"]) - bool(mark["close"]), 0)
        if depth or not (name := name_at(passage.since(mark.end()).past(BEFORE_NAME))):
            continue
        gap, rest = passage.since(done).until(name.start), passage.since(name.end)
        has_ended = gap.until(mark.start()).search(r"\(|,") and gap.reaching(name.end + 12).search(END_OF_LIST)
        if has_ended and (len(names) != 1 or not is_company(name)):
            break
        if names and is_one_name(names[-1], gap, rest):
            names[-1] = names[-1].reaching(name.end)
        elif is_party(name, gap, rest, bool(mark["joining"]), len(names)):
            names.append(name)
    return [name for name in names if not is_short_name(name)]


def is_one_name(first: Passage, gap: Passage, rest: Passage) -> bool:
    """Whether "and" lies inside a name, as in: Acme Research and Engineering Company ("Acme"), and Bolt Limited."""
    return (
        gap.is_just(r"\sand\s") and not is_company(first) and bool(rest.first(500).search(r"[),;]\s*and\s+(?-i:[A-Z])"))
    )


def is_party(name: Passage, gap: Passage, rest: Passage, is_joined: bool, count: int) -> bool:
    """`gap` is the text since the last party, which may hold an address or an officer's name."""
    if not is_joined:
        is_set_off = gap.is_just(r"[\s,]*") or gap.ends_with(r"\)[\s,]* | \n\s* | \s\s\s")
        has_form = bool(rest.opens_with(LEGAL_FORM))
        return (is_company(name) and bool(is_set_off or has_form or rest.opens_with(SHORT_NAME))) or bool(
            is_set_off and (has_form or (gap.ends_with(r"\),\s*") and rest.opens_with(SHORT_NAME)))
        )
    if is_company(name) or rest.opens_with(LEGAL_FORM):
        return True
    if count >= 2 and not gap.ends_with(r"[),;\n] \s* (?:and\W*)? (?:\(\w+\)\s*)?"):
        return False
    return bool(rest.opens_with(DESCRIPTION) or (count == 1 and rest.opens_with(r"\s*(?:[.,\n]|\s\s|\Z)")))


def is_short_name(name: Passage) -> bool:
    """Whether the contract has given it to a party, as "Acme"."""
    before = Passage(name.whole, 0, name.start).last(2 * LONGEST_LIST).text
    return not is_company(name) and any(f"{opening}{name.text}{closing}" in before for opening, closing in ('""', "“”"))


def described(passage: Passage) -> Iterator[Passage]:
    """The names in running text that have a legal form after them, and the companies that get a short name."""
    done = passage.start
    for word in passage.each(WORD_START):
        if word.start() < done or not (name := name_at(passage.since(word.start()))):
            continue
        rest, done = passage.since(name.end), name.end
        if passage.until(name.start).ends_with(r"(?: \b(?:an?|insured\s+by\s+the|subsidiary(?:,|\s+of)) \s+ )"):
            continue
        is_introduced = rest.opens_with(rf"{SHORT_NAME} | ,?\s+ (?:an?|with|having|located|whose|herein\w+)\s")
        if rest.past(r"\s*\([^()]*\)").opens_with(LEGAL_FORM) or (is_company(name) and is_introduced):
            yield name
