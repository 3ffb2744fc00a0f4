"""Finds the dates that a contract states in its opening and beside its signatures."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lexspan.evidence.values.contract import Contract
from lexspan.evidence.values.dates import BLANK_DATE, CHANGED, DATE, LEAD, date_value, start_value
from lexspan.evidence.values.passage import Passage, Stated

CUE = rf"(?: (?:<dated>|<starting>) {LEAD} (?:and\s+)? )+"  # "made and entered into effective as of the"
# "is made between Acme Limited and Bolt, Inc. on"
MADE_BETWEEN = r"<dated> (?:by\s+and\s+)? <between>"
ON = r"(?-i: (?<![a-z]ed\s) (?<![a-z]ing\s) ) \b on \s+ (?:th(?:e|is)\s+)?"  # but not "incorporated on"
NAMED_START = r"[\s,]* \( (?:(?!<after>|original|prior)[^()]){0,40}? (?:<effective_date>|effectivedate) [^()]{0,10} \)"
# A date is the contract's own in a sentence about "this Agreement", or straight after its title or its parties.
OWN_SUBJECT = r"""(?: \bthis \s+ (?:\S+\s+){0,10}? | \( (?:the\s+)? ["“] ) <contract> | <between>"""
TITLE_LINES = 500  # characters at the top in which a date needs no such subject
# "the Supply Agreement dated 1 May 2019" is another contract, but not in "This Amendment to Supply Agreement".
OTHER_CONTRACT = rf"""\b (?:the|certain|an?|to|their|y?our) \s+ (?: (?!this\b) [\w&,'’-]+ \s+ ){{0,8}}
    (?: <contract>s? | <other_documents> )
    (?: \( (?![^()]*(?:this|amendment|addendum)) [^()]*\) | [\s,] | originally )*
    (?: between (?: (?!\bis\b) [^.;] | \.(?!\s+(?-i:[A-Z])) ){{0,160}}? )?
    (?: (?:<dated>|on\s) [^.;()]{{0,30}}? \d{{4}} ,? \s+ (?:and\s+)? | with \s+ an \s+ )?
    {CUE}"""
OWN_TITLE = r"\bthis \s+ (?-i:[A-Z]\S*\s+){1,4}"
# Around a date that stands alone, as on a title page.
ALONE_BEFORE = r"(?: \A | \n | \s\s | (?-i:(?=[A-Z]{3}))<contract> ) \s*"
ALONE_AFTER = r"\s*\Z | \ *\n | \s+ (?-i:[A-Z\d])"
DECLARING = r"\b is \s+ (?:hereby\s+)?"
OTHER_EVENT = rf"<ending> | <other_events> | {CHANGED}"

SIGNATURE_KEYWORDS = "Date", "DATE", "/s/", "WITNESS", "Witness", "witness", "Signed", "SIGNED"
SIGNATURE = r"<signature_labels> : | /s/"
OTHER_DATE = rf"(?:{OTHER_EVENT}|<effective_date>) (?:date)? [\s:]*"
IN_RUNNING_TEXT = r"(?: (?<!(?-i:[a-z])), | (?-i:\b[a-z]+,?) ) \s+"  # a sentence, or a page's footer
PLACE_AND_DATE = 40  # characters before a signature that may hold "Hamburg, 19 November 2012"
NEAR, ONE_PAGE = 250, 1500  # characters between a signature and its date, and between two signatures


class OpeningDate(NamedTuple):
    stated: Stated
    is_dating: bool  # whether the contract is made on it
    is_start: bool
    is_declared: bool  # as in "is made on", which is surer than a letterhead's date or a bare "dated"


def opening_dates(contract: Contract) -> list[OpeningDate]:
    """Blank ones too, so that no other date is taken in their place."""
    found = (
        opening_date(part, written)
        for part in contract.opening
        for written in part.each(rf"{DATE} | (?: <dated> | effective\s ) {LEAD} (?P<blank>{BLANK_DATE})")
        if contract.is_own(part.at(written))
    )
    return list(filter(None, found))


def opening_date(part: Passage, written: re.Match[str]) -> OpeningDate | None:
    before, after = part.until(written.start("blank" if written["blank"] else 0)), part.since(written.end())
    cue = before.ends_with(CUE, reach=80) or (before.last(400).search(MADE_BETWEEN) and before.ends_with(ON))
    is_named = bool(after.opens_with(NAMED_START))
    if cue and not is_named and not is_own(before, before.until(cue.start())):
        return None
    if not (cue or is_named or (before.ends_with(ALONE_BEFORE, reach=20) and after.opens_with(ALONE_AFTER))):
        return None
    words = part.since((cue or written).start()).until(written.end())
    is_start = bool(words.search("<starting>"))
    is_dating = not is_start or bool(words.search(r"(?!as\sof|date\b)<dated>"))
    read = start_value if is_start or is_named else date_value
    value = None if written["blank"] else read(written)
    is_declared = bool(part.until(words.start).ends_with(DECLARING))
    return OpeningDate(Stated(words, value), is_dating, is_start or is_named, is_declared)


def is_own(before_date: Passage, before_cue: Passage) -> bool:
    other = before_date.ends_with(OTHER_CONTRACT, reach=220)
    if (other and not before_date.until(other.start()).ends_with(OWN_TITLE)) or before_cue.ends_with(OTHER_EVENT):
        return False
    is_near_title = len(before_cue.text.strip()) < TITLE_LINES
    return is_near_title or bool(
        before_cue.ends_with(ALONE_BEFORE, reach=20) or before_cue.last(600).search(OWN_SUBJECT)
    )


def signing_date(contract: Contract) -> Stated | None:
    """The latest date beside the first group of signatures. It has no value if one of them is unclear."""
    found: list[Stated] = []
    for stated in signature_dates(contract.all):
        if not contract.is_own(stated.passage) or (found and stated.passage.start > found[0].passage.end + ONE_PAGE):
            break
        found.append(stated)
    unclear = [stated for stated in found if not stated.value]
    return unclear[0] if unclear else max(found, key=lambda stated: stated.value or (), default=None)


def signature_dates(whole: Passage) -> Iterator[Stated]:
    done = 0
    for at in whole.offsets_of(SIGNATURE_KEYWORDS):
        near = whole.since(max(at - PLACE_AND_DATE * whole.text.startswith("/s/", at), done, 0)).until(at + NEAR)
        is_closing = whole.since(max(at - 3, 0)).opens_with(r"(?:in\s)? (?:.{3})? <closings>")
        is_signed = whole.text.startswith("/s/", at) or (
            whole.since(at).opens_with(r"dated?\s*:") and whole.until(at).last(NEAR).search(SIGNATURE)
        )
        if not is_closing and not is_signed:
            continue
        for written in whole.since(near.start).until(near.end + 30).each(DATE):
            before = whole.until(written.start())
            if written.start() < near.end and is_day_of_signing(before, bool(is_closing)):
                yield Stated(whole.at(written), date_value(written))
        done = near.end


def is_day_of_signing(before: Passage, is_closing: bool) -> bool:
    if before.ends_with(OTHER_DATE) or before.ends_with(OTHER_CONTRACT, reach=220):
        return False
    if is_closing and before.ends_with(r"<before_date>"):
        return True
    return not before.ends_with(IN_RUNNING_TEXT)
