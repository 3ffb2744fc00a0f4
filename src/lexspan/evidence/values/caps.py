"""Reads the amount or the formula of a cap on liability."""

from lexspan.evidence.values.contract import TERM, Contract, Meaning
from lexspan.evidence.values.passage import BLANK, Passage, Value, one_spaced

FIGURE = r"\d(?:[\d,.]*\d)?"
AMOUNT = rf"""(?: (?:<currencies>|(?:US|C|A|HK)?[$£€¥]\s*) {FIGURE} (?:\s*<magnitudes>)?
    | \b{FIGURE}\s* <magnitudes>? <currency_names> )"""
IN_WORDS = r"(?: (?:<cardinals>|<magnitudes>|and\s+|-)++ (?:[\w.]+\s+){0,2}? <currency_names> (?:sterling\s*)? )"
LEAD = r"""(?: [\s,:] | in\s+(?:the\s+)?(?:aggregate|total)
    | (?:an?|the)\s+(?:(?:total|aggregate|maximum)\s+)*(?:amount|sum)\s+(?:equal\s+to|of(?=\s+\W))
    | a\s+(?:maximum|total)\s+of )*+"""
CAP_TERM = rf"the\s+ (?P<term> (?={TERM}) (?:[\w-]+\s+){{0,3}}? (?-i:Cap\s+Amount|Cap|Limit)\b )"
END = r"[.;](?=\s|\Z) (?<!\bU\.S\.) (?!\s+(?:and|or)\b) | [,(]?\s*<provisos>"
LONGEST_FORMULA = 400  # characters


def cap(clause: Passage, contract: Contract) -> Value | None:
    for cue in clause.each("<capping>"):
        before = clause.until(cue.start())
        is_example = before.ends_with(r"\bnot\s+(?:be\s+)?") and clause.at(cue).opens_with("limited")
        if before.search("<liability>") and not is_example and (value := amount_at(clause.since(cue.end()), contract)):
            return value
    return None


def amount_at(passage: Passage, contract: Contract) -> Value | None:
    """A lone sum is given in figures. A formula keeps the contract's own words."""
    words = passage.past(LEAD).short_of(END).trimmed()
    if words.search(BLANK):
        return None
    if amount := words.opens_with(rf"(?:{IN_WORDS}\(\s*)? (?P<amount>{AMOUNT})"):
        if not words.since(amount.end()).search(rf"{AMOUNT} | \b(?:whichever|plus|or\s+the)\b"):
            return Value(one_spaced(amount["amount"]))
    elif term := words.opens_with(CAP_TERM):
        return contract.follow(term["term"], lambda meaning: amount_of(meaning, contract))
    elif words.first(80).search("<given_in> <divisions>"):
        return contract.follow_reference(words, lambda meaning: cap(meaning.body, contract) or only_amount(meaning))
    if len(words.text) <= LONGEST_FORMULA and words.first(120).search(rf"<payments>|{AMOUNT}|<currency_names>"):
        formula = one_spaced(words.text)
        return Value(formula.lower() if formula.isupper() else formula)
    return None


def amount_of(meaning: Meaning, contract: Contract) -> Value | None:
    return cap(meaning.body, contract) if meaning.precedes else amount_at(meaning.body, contract)


def only_amount(meaning: Meaning) -> Value | None:
    amounts = {one_spaced(amount[0]) for amount in meaning.body.each(AMOUNT)}
    return Value(amounts.pop()) if len(amounts) == 1 else None
