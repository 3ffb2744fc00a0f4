"""Patterns for the numerals of markers, but for those in words. They are written for `re.VERBOSE`."""

from lexspan.languages.data import language_words, words_for
from lexspan.text.letters import ACCENT, LETTER, RAISED_FIGURES, pattern_of
from lexspan.text.number_words import INSERTED, other_letters
from lexspan.text.numerals import LIKE_ROMAN, NUMERAL_SIGNS, SMALL_ROMAN

GAP = "[ \t\xa0\u2000-\u200a\u202f]"  # white space within a line
END = rf"(?![^\W{RAISED_FIGURES}])"  # of a word, though the mark of a footnote may follow
RAISED = rf"[{RAISED_FIGURES}]{{1,3}}{LETTER}?{END}"
ACCENTED = f"(?:[\xe0-\xf6\xf8-\u017e\u0219\u021b]|[a-z]{ACCENT})"  # a small Latin letter such as "č"
INSERTED_LETTER = r"[a-z](?:[a-z]|[.-]\d{1,2})(?=\))"  # as in "(ba)" and "(b.1)"
# The ways to number an inserted unit that mean something else in other languages, by their names in the files.
INSERTIONS_BY_EXAMPLE = {
    "5¹": rf"\.?{RAISED}",
    "5 a": rf"{GAP}[a-zåäöæø](?=[.)\r\n]|\Z)",
    "5.a": rf"\.(?:{ACCENTED}|[a-z]){END}",
}


def numeral_alone(language: str | None) -> str:
    """As in "5.2", "(1¹)", "9 a)", "5 quater." and "iv)"."""
    return rf"(?:{figures()}|{letters()}) (?: {insertion(language)} | {RAISED}(?=\)) )?"


def numeral_after_title(language: str | None, several: bool) -> str:
    """As in "Article L. 111-1", "Exhibit A-1", "Cartea a II-a" and, for several, "§§ 3 bis 6"."""
    prefix = rf"{pattern_of(words_for('article_prefixes'))}\.?{GAP}?\*{{0,3}}\.?{GAP}?"
    range_end = rf"(?:,|{GAP}{pattern_of(words_for('ranges'))}){GAP}\d{{1,4}}[a-z]?\b"
    return rf"""
        {framed_ordinal(words_for("ordinal_forms"))}
      | (?:{prefix})? {figures()} (?: :\d{{1,4}}[a-z]{{0,2}}{END} )?                     # "7:658"
        (?: {range_end if several else insertion(language)} | {RAISED}(?=\.{GAP}) )?
      | (?:{letters()}) (?:{insertion(language)})? (?:[.-]\d{{1,2}}\b)?
    """


def framed_ordinal(forms: tuple[str, ...]) -> str:
    """A numeral with a word before it and an ending, as in the Romanian "a III-a"."""
    pattern = pattern_of(forms).replace(r"\ ", GAP).replace(r"\*", r"(?:\d{1,3}|[IVXL]{1,7})")
    return f"(?i:{pattern})" if forms else "(?!)"


def numeral_before_title() -> str:
    """No footnote or subdivision can stand there, so each form of insertion counts in every language."""
    spaced = rf"{GAP}[a-zåäö](?={GAP})"
    forms = "|".join([rf"\.?[{RAISED_FIGURES}]{{1,3}}", INSERTIONS_BY_EXAMPLE["5.a"], spaced, insertion(None)])
    return rf"(?:{figures()}|{letters()}) (?:{forms})?"


def figures() -> str:
    other = "".join(sorted({letter for letters in other_letters() for letter in letters + letters.upper()}))
    return rf"""
        \d{{1,4}} (?: (?:[A-Z]{{1,4}}|[A-Z]\d\d?|[a-z{other}]{{1,2}}) {END} )?        # "63", "63ZA", "63Z1", "5a"
        (?: [.-]\d{{1,4}}(?:[A-Z]|[a-z]{{1,2}})? {END} ){{0,8}}                       # "5.2", "111-1"
        (?: \.?[º°ª] | \.[ao](?=[ ]) | \.[A-Za-z](?=[.)]{GAP}) | \.[A-Z](?={GAP}) )?  # "1º", "1.a", "3.b."
        (?: -[A-Z] {END} | /[A-Z]{{1,2}}(?=\.) )?                                     # "1º-B", "9/A."
    """


def letters() -> str:
    """Roman numerals are among them."""
    suffix = rf"{pattern_of(words_for('ordinal_suffixes'))}|(?<=[IVX])(?:-?[AB]|[ab])"
    like_roman = "".join(LIKE_ROMAN)
    other = "(?:{})".format("|".join(sorted(other_letters(), key=len, reverse=True)))
    return rf"""
        [A-Z][\u0384\u0374] | {INSERTED_LETTER} | (?:[a-z]|[IVX]+)(?={RAISED})
      | {SMALL_ROMAN}(?<=[ivxlc])\b | {SMALL_ROMAN.upper()}(?<=[IVXLC])(?:{suffix})?\b
      | (?P<letter>[A-Za-z])(?P=letter){{0,2}}\b
      | {ACCENTED}(?=\)) | (?i:{other} (?:{other}(?=\)))? ) (?:[{NUMERAL_SIGNS}]|\b)       # "č)", "στ΄", "аб)"
      | (?=[IVX]*[{like_roman}]) [IVX{like_roman}]{{2,6}}\b
    """


def insertion(language: str | None) -> str:
    """The suffix of a unit that was inserted later, as in "5-bis" and "5^1"."""
    own = [INSERTIONS_BY_EXAMPLE[example] for example in language_words("insertions", language)]
    return "|".join([rf"(?:{GAP}|-)?(?i:{pattern_of(INSERTED)}){END}", r"\^\d{1,3}", *own])
