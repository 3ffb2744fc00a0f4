"""Reads the list of parties that follows "between"."""

from lexspan.evidence.values.names import LEGAL_FORM, SHORT_NAME, is_company, name_at, with_second_half
from lexspan.evidence.values.passage import Passage

LONGEST_LIST = 2500  # characters
NUMBER = r"(?: \(\w{1,3}\) | (?<!\S)\d\.(?=\s) )"
LATER_NUMBER = r"\s \(?[2-9][.)] \s* (?:the\s)?"
CLEAR_BREAK = r"[),;.\n] \s* (?:and\W*)? (?:\(\w+\)\s* | \d\.\s*)?"
LABEL = r"(?: (?:the\s+)? <party> (?:name\s*)? (?:\([^()]*\)\s*)? : )"
SEPARATOR = rf"(?P<joining> <joining> :? | ; | {NUMBER} | {LABEL} ) | (?P<open>\() | (?P<close>\)) | , | \n | \s\s\s"
BEFORE_NAME = rf"""(?: [\s:,;] | {NUMBER} | {LABEL} | and\b | -{{3,}}+ | (?-i:the)\s
    | (?:the\s+)? (?:following\s+)? parties\b | undersigned )*+"""
END_OF_LIST = r"""[)"”] \. \s (?!\s*(?:and\b|\())
    | (?-i:[a-z\d]{4}) [.:] \s+ (?-i:[A-Z][a-z]+\ [a-z]{2} | 1\.\s) | \b(?:agrees?|hereby|covers)\b"""
DESCRIPTION = r"[\s,]* (?: <describing> | \( )"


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
        if names and mark["joining"]:
            name = with_second_half(name, passage)
        gap, rest = passage.since(done).until(name.start), passage.since(name.end)
        end = gap.until(mark.start()).search(r"\(|,") and gap.reaching(name.end + 12).search(END_OF_LIST)
        if end and end.start() < name.end and (len(names) > 1 or not is_company(name)):
            break
        if names and is_one_name(names[-1], gap, rest):
            names[-1] = names[-1].reaching(name.end)
        elif gap.ends_with(r"\b an? \s+"):  # a description, as in "a Delaware Corporation"
            continue
        elif is_joined_party(name, gap, rest, len(names)) if mark["joining"] else is_next_party(name, gap, rest):
            names.append(name)
    return [name for name in names if not is_short_name(name)]


def is_one_name(first: Passage, gap: Passage, rest: Passage) -> bool:
    """Whether "and" lies inside a name, as in: Acme Research and Engineering Company ("Acme"), and Bolt Limited."""
    if not gap.is_just(r"\sand\s") or is_company(first):
        return False
    return bool(rest.opens_with(r"(?: [\s\S]{0,500}? [),;.] )? \s* (?:and\s+(?-i:[A-Z]) | \(2\) | and\s+2\.)"))


def is_joined_party(name: Passage, gap: Passage, rest: Passage, count: int) -> bool:
    """After "and", a semicolon, a number or a label. `gap` is the text since the last of the `count` parties."""
    if is_company(name) or rest.opens_with(LEGAL_FORM):
        return True
    may_be_address = count >= 2 or name.ends_with("<streets>")
    if count == 0 or (may_be_address and not gap.ends_with(CLEAR_BREAK)):
        return False
    is_last = count == 1 and rest.opens_with(r"\s* (?: [.,\n] | \s\s | \Z )")
    return bool(rest.opens_with(DESCRIPTION) or is_last or gap.ends_with(LATER_NUMBER))


def is_next_party(name: Passage, gap: Passage, rest: Passage) -> bool:
    """After just a comma, a bracket or a line break, which also come before an address or an officer's name."""
    is_set_off = gap.is_just(r"[\s,]*") or gap.ends_with(r"\)[\s,]* | \n\s*\n\s* | [^a-z\s]\s*\n\s* | \s\s\s")
    if is_company(name):
        return bool(is_set_off or rest.opens_with(LEGAL_FORM) or rest.opens_with(SHORT_NAME))
    follows_bracket = gap.ends_with(r"\),\s*") and rest.opens_with(SHORT_NAME)
    return bool(follows_bracket or (is_set_off and rest.opens_with(LEGAL_FORM)))


def is_short_name(name: Passage) -> bool:
    """Whether the contract has given it to a party, as "Acme"."""
    before = name.preceding.last(2 * LONGEST_LIST).text
    return not is_company(name) and any(f"{opening}{name.text}{closing}" in before for opening, closing in ('""', "“”"))
