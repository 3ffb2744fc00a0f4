"""Reads the amount or the formula of a cap on liability."""

from lexspan.evidence.values.contract import TERM, Contract, Meaning
from lexspan.evidence.values.passage import BLANK, Passage, Value, one_spaced

FIGURE = r"(?: \d (?: [,.']?\d | [ \xa0\u202f]\d{3}\b )* (?: \s?(?:m|k|bn|mm)\b | \s+<magnitudes> )? )"
AMOUNT = rf"(?: (?:<currencies>\s* | (?:U\.?S\.?\s?|C|A|HK)?[$£€¥]\s*) {FIGURE} | \b{FIGURE}\s* <currency_names> )"
IN_WORDS = r"(?: (?:<cardinals>|<magnitudes>|and\s+|-)++ (?:[\w.]+\s+){0,2}? <currency_names> (?:sterling\s*)? )"
# Between "shall not exceed" and the amount.
LEAD = r"""(?: [\s,:] | in \s+ (?:the\s+)? (?:aggregate|total) | a \s+ (?:maximum|total) \s+ of
    | (?:an?|the) \s+ (?:(?:total|aggregate|maximum)\s+)* (?:amount|sum) \s+ (?:equal\s+to|of(?=\s+\W)) )*+"""
END = r"[.;](?=\s|\Z) (?<!\bU\.S\.) (?!\s+(?:and|or)\b) | [,(]?\s*<provisos>"
# "including but not limited to", and the floor in "not liable unless the losses exceed"
NO_CAP = r"\b not \s+ (?:be\s+)? limited \s+ to \s* | \b(?:unless|until|if)\b (?:(?!shall|will)[^,;]){0,60}"
CAP_TERM = rf"the\s+ (?P<term> (?={TERM}) (?:[\w-]+\s+){{0,3}}? (?-i:Cap\s+Amount|Cap|Limit)\b )"
NO_FORMULA = r"(?:and|or|\w+ing)\b"  # as in "limited to, and will not exceed" and "limited to refunding"
LONGEST_FORMULA = 400  # characters


def cap(clause: Passage, contract: Contract) -> Value | None:
    for cue in clause.each("<capping>"):
        before = clause.until(cue.end())
        is_cap = before.search("<liability>") and not before.ends_with(NO_CAP, reach=70)
        if is_cap and (value := amount_at(clause.since(cue.end()), contract)):
            return value
    return None


def amount_at(passage: Passage, contract: Contract) -> Value | None:
    """A lone sum is given in its figures. A formula keeps the contract's own words."""
    words = passage.past(LEAD).short_of(END).trimmed()
    if words.search(BLANK):
        return None
    if amount := words.opens_with(rf"(?:{IN_WORDS}\(\s*)? (?P<amount>{AMOUNT})"):
        if not words.since(amount.end()).search(rf"{AMOUNT} | <reckoning> | % | \bor\s+the\b"):
            return Value(one_spaced(amount["amount"]))
    elif term := words.opens_with(CAP_TERM):
        return contract.follow(term["term"], lambda meaning: amount_of(meaning, contract))
    elif words.first(80).search("<given_in> <divisions>"):
        return contract.follow_reference(words, lambda meaning: cap(meaning.body, contract) or only_amount(meaning))
    return formula(words)


def formula(words: Passage) -> Value | None:
    if not words.first(120).search(rf"<payments>|{AMOUNT}|<currency_names>") or words.opens_with(NO_FORMULA):
        return None
    text = one_spaced(words.text)
    is_in_capitals = sum(map(str.isupper, text)) > sum(map(str.islower, text))
    return Value(text.lower() if is_in_capitals else text) if len(text) <= LONGEST_FORMULA else None


def amount_of(meaning: Meaning, contract: Contract) -> Value | None:
    """Of a definition or a row."""
    return cap(meaning.body, contract) if meaning.precedes else amount_at(meaning.body, contract)


def only_amount(meaning: Meaning) -> Value | None:
    amounts = {one_spaced(amount[0]) for amount in meaning.body.each(AMOUNT)}
    return Value(amounts.pop()) if len(amounts) == 1 else None
