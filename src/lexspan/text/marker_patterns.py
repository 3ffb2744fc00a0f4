"""The patterns of a marker's numeral with its punctuation. Each is compiled on first use, as splitting needs few."""

import re
from functools import cache

from lexspan.languages.data import words_for
from lexspan.text.letters import LETTER
from lexspan.text.numeral_forms import GAP, numeral_after_title, numeral_alone, numeral_before_title

NOTE_MARK = r"(?:[⁰¹²³⁴-⁹]++|\[\d{1,3}\]|\*(?!\S))"
CLOSING = r"(?P<closing> (?: \.?\) | [\]}] | \.(?!\d) )? )"
# After any dash comes a gap, the line's end, a bracket or quotation mark, an editor's note, or a glued word.
TAIL = rf"""
    (?P<dash> {GAP}*(?::|[–—]|--?(?!\w)) | (?<=\.)- | (?<=\))\. )?
    (?: {GAP}++ | (?=[\r\n\f(“"]|\Z) | (?<=\.)(?=[<\[]) | (?<=[).–—-])(?=[^\W\d]{{2}}) )
"""


@cache
def bullet() -> re.Pattern[str]:
    """For a character that can be one."""
    return re.compile(rf".(?={GAP}) {TAIL}", re.VERBOSE)


@cache
def ending(has_note: bool) -> re.Pattern[str]:
    """What follows a numeral or a last word, up to the text. After "Art. 5", a footnote's mark may stand in it."""
    return re.compile(CLOSING + rf"(?:{NOTE_MARK}\.?)?" * has_note + TAIL, re.VERBOSE)


@cache
def after_title(language: str | None, several: bool) -> re.Pattern[str]:
    numeral = numeral_after_title(language, several)
    return re.compile(f"(?P<numeral>{numeral}) {ending(has_note=True).pattern}", re.VERBOSE)


@cache
def before_title() -> re.Pattern[str]:
    """The numeral alone."""
    return re.compile(numeral_before_title(), re.VERBOSE)


@cache
def alone(language: str | None, is_bracketed: bool) -> re.Pattern[str]:
    opening, closing = (r"(?: \( | \[[ ]? )", r"(?P<closing> \) | [ ]?\] )") if is_bracketed else ("", CLOSING)
    return re.compile(f"{opening} (?P<numeral>{numeral_alone(language)}) {closing} {TAIL}", re.VERBOSE)


@cache
def number_sign() -> re.Pattern[str]:
    """As in "Anexa nr. 1". Its accents matter, or the Czech "č." would take the letter of "Exhibit C."."""
    return re.compile(rf"(?i:{'|'.join(words_for('number_signs'))})(?!{LETTER})\.?{GAP}*")
