"""Reads the amount or the formula of a cap on liability."""

import re

from lexspan.evidence.values.contract import TERM, Contract, Meaning
from lexspan.evidence.values.passage import BLANK, Passage, Value, one_spaced
from lexspan.evidence.values.periods import PERIOD, number_in

FIGURE = r"(?: \d (?: [,.']?\d | [ \xa0\u202f]\d{3}\b )* (?: \s?(?:m|k|bn|mm)\b | \s+<magnitudes> )? )"
AMOUNT = rf"""(?: (?:<currencies>\s* | (?:U\.?S\.?\s?|\b[A-Z]{{1,3}})?[$£€¥]\s*) {FIGURE} (?:\s<currencies>)?
    | \b{FIGURE}\s* (?:<currency_names>|<currencies>) )"""
IN_WORDS = r"(?: (?:<cardinals>|<magnitudes>|and\s+|-)++ (?:[\w.]+\s+){0,2}? <currency_names> (?:sterling\s*)? )"
# Between "shall not exceed" and the amount.
LEAD = r"""(?: [\s,:] | in \s+ (?:the\s+)? (?:aggregate|total) | a \s+ (?:maximum|total) \s+ of
    | (?:an?|the) \s+ (?:(?:total|aggregate|maximum)\s+)* (?:amount|sum) \s+ (?:equal\s+to|of(?=\s+\W)) )*+"""
FULL_STOP = r"\. (?= \s*\Z | \s+(?-i:[^a-z\d\s]) ) (?<!\bU\.S\.)"  # not that of "Bolt, Inc. in" or "No. 5"
# But not "the services provided in that year".
PROVISO = r"[,(]?\s*<provisos> | [,(]\s*provided\b | \b provided ,?\s+ (?:that|however|always|further)\b"
END = rf"{FULL_STOP} | ; (?=\s|\Z) (?!\s+or\b|\s+and\s+\() | {PROVISO}"
CHOICE = r"\b (?:greater|greatest|lesser|least|higher|lower) \s+ of \b"
LATER_OPTION = r"(?! ; | \W* (?:provided|except|unless|however) ) [^;]*? \b whichever"
LIST = r"(?:the \s+ \w+ \s+ of [:\s]+)? \(\w{1,3}\)"  # "the greater of: (a)", whose semicolons end nothing
END_OF_LIST = rf"(?!;\s+\(\w{{1,3}}\)) (?:{END})"
# "including but not limited to", and the floors in "not liable unless the losses exceed" and "that does not exceed"
NO_CAP = r"""\b not \s+ (?:be\s+)? limited \s+ to \s* | \b(?:unless|until|if)\b (?:(?!shall|will)[^,;]){0,60}
    | \b(?:unless|until)\b (?:(?!shall|will)[^;]){0,150} exceeds \s*
    | \b (?:claims?|loss|losses) \s+ (?:that|which) \s+ do(?:es)? \s+ not \s+ <exceeding>"""
STATED_ELSEWHERE = r"(?:the\s+)? (?:[\w-]+\s+){0,2} (?:as\s+)? <given_in> <divisions>"
CAP_TERM = rf"the\s+ (?P<term> (?={TERM}) (?:[\w-]+\s+){{0,3}}? (?-i:Cap\s+Amount|Cap|Limit)\b )"
# As in "limited to, and will not exceed", "limited to refunding" and "claims made more than a year after".
NO_FORMULA = rf"(?:and|or|\w+ing)\b | {PERIOD} (?:<after>|in\s)"
LONGEST_FORMULA = 400  # characters


def cap(clause: Passage, contract: Contract) -> Value | None:
    for cue in clause.each("<capping> | (?P<exceeding><exceeding>)"):
        before = clause.until(cue.start())
        if not before.search("<liability>") or clause.until(cue.end()).ends_with(NO_CAP, reach=170):
            continue
        if before.ends_with(r"<other_limits> [^,;]{0,60}", reach=80) and not before.search(r"\binclud"):
            continue
        if cue["exceeding"] and not before.search("<negations>"):
            continue
        if value := amount_at(clause.since(cue.end()), contract):
            return value
    return None


def amount_at(passage: Passage, contract: Contract) -> Value | None:
    """A lone sum is given in its figures. A formula keeps the contract's own words."""
    words = without_provisos(passage.past(LEAD)).trimmed()
    if passage.opens_with(r"\s*:") and words.following.opens_with(";"):  # just the first of several limits
        return None
    if words.search(BLANK):
        return None
    if amount := words.opens_with(rf"(?: (?P<spelled>{IN_WORDS}) \(\s* )? (?P<amount>{AMOUNT})"):
        if amount["spelled"] and not agree(amount["spelled"], amount["amount"]):
            return None
        if ends_cap(words.since(amount.end())):
            return Value(one_spaced(amount["amount"]))
    elif (term := words.opens_with(CAP_TERM)) and ends_cap(words.since(term.end())):
        return contract.follow(term["term"], lambda meaning: amount_of(meaning, contract))
    elif words.opens_with(STATED_ELSEWHERE):
        return contract.follow_reference(words, lambda meaning: cap(meaning.body, contract) or only_amount(meaning))
    return formula(words)


def without_provisos(words: Passage) -> Passage:
    """One that stands inside a choice, as in "the greater of the fees (whether paid or not) and $500", is kept."""
    sentence, short = words.short_of(FULL_STOP), words.short_of(END_OF_LIST if words.opens_with(LIST) else END)
    lacks_option = short.search(CHOICE) and not short.search(r"\b(?:and|or)\b")
    return sentence if lacks_option or sentence.since(short.end).opens_with(LATER_OPTION) else short


def ends_cap(rest: Passage) -> bool:
    """Whether the words after a sum or a defined term leave it unchanged."""
    return bool(rest.opens_with(r"\W*+ (?: \Z | <after_sum> )") and not rest.search(rf"{AMOUNT} | <reckoning> | %"))


def agree(spelled: str, amount: str) -> bool:
    """Whether a sum in words is the one in figures. Those may leave their zeros to a word, as in "$5 million"."""
    number, figures = number_in(spelled), re.sub(r"\D", "", re.sub(r"[.,]\d\d\Z", "", amount))
    if number is None:
        return True
    return str(number).startswith(figures) if amount.rstrip()[-1].isalpha() else str(number) == figures


def formula(words: Passage) -> Value | None:
    if not words.first(120).search(rf"<payments>|{AMOUNT}|<currency_names>") or words.opens_with(NO_FORMULA):
        return None
    text = one_spaced(words.text)
    is_in_capitals = sum(map(str.isupper, text)) > sum(map(str.islower, text))
    return Value(text.lower() if is_in_capitals else text) if len(text) <= LONGEST_FORMULA else None


def amount_of(meaning: Meaning, contract: Contract) -> Value | None:
    """Of a definition or a row. "Limitation of Liability" may also head a sentence that gives no cap."""
    is_sentence = meaning.label.opens_with("limitation") and not meaning.body.first(60).search(rf"\d|{CHOICE}")
    return cap(meaning.body, contract) if meaning.precedes or is_sentence else amount_at(meaning.body, contract)


def only_amount(meaning: Meaning) -> Value | None:
    amounts = {one_spaced(amount[0]) for amount in meaning.body.each(AMOUNT)}
    return Value(amounts.pop()) if len(amounts) == 1 else None
