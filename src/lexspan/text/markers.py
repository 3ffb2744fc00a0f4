"""The one grammar of markers, such as "1.", "(a)", "Art. 1º" and "PRIMERO.-", and of headings."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from lexspan.languages.data import languages, words_for
from lexspan.text.letters import CAPITAL, SMALL, folded, pattern_of
from lexspan.text.number_words import INSERTED, numerals_after_title, ordinal_pattern, ordinals
from lexspan.text.numerals import SMALL_ROMAN

# The kinds of division, from the largest down as most traditions rank them. The languages' files have their words,
# but for "portion", a named part of a code such as "Allgemeiner Teil", and for the sign "§".
DIVISIONS = (
    *("annex", "portion", "book", "part", "title", "subtitle", "chapter", "subchapter", "section", "subsection"),
    *("article", "clause", "provision", "paragraph", "item", "§"),
)
SIGNS = {"§": "§", "§§": "§", "¶": "paragraph", "{¶": "paragraph"}
BULLETS = "•◦▪▫■□●○‣·*–—-"
GAP = "[ \t\xa0\u2000-\u200a\u202f]"  # white space within a line
NOTE_MARK = r"(?:[⁰¹²³⁴-⁹]++|\[\d{1,3}\]|\*(?!\S))"
END = r"(?![^\W⁰¹²³⁴-⁹])"  # of a word, though the mark of a footnote may follow
FIGURES = rf"""
    \d{{1,4}} (?: (?:[A-Z]{{1,4}}|[A-Z]\d\d?|[a-z]{{1,2}}) {END} )?     # "63", "63ZA", "63Z1", "5a"
    (?: [.-]\d{{1,4}}[a-zA-Z]? {END} ){{0,8}}                           # "5.2", "111-1"
    (?: \.?[º°ª] | \.[ao](?=[ ]) | \.[A-Za-z](?=[.)]{GAP}) | \.[A-Z](?={GAP}) )?  # "1º", "1.a", "3.b."
    (?: -[A-Z] {END} )?                                                 # "1º-B"
"""
INSERTED_LETTER = r"[a-z](?:[a-z]|[.-]\d{1,2})(?=\))"  # as in "(ba)" and "(b.1)"

LONGEST_HEADING = 150  # characters of a line that its form alone shows to be a heading
LONGEST_NUMBERED_HEADING = 2 * LONGEST_HEADING  # where a unit's number stands before it
LONGEST_RUN_IN = 10  # words of a heading that ends in a period, as in "6.4 Force Majeure."
STOP = re.compile(r"""[.?!]["'”’»«“)\]]*[\d⁰¹²³⁴-⁹]{0,3}\Z""")
PROSE = re.compile(rf"(?<![\w.]){SMALL}{{3,}}+(?![\w.])")


class Marker(NamedTuple):
    start: int
    end: int  # as it is cited: without a dash or colon after it
    division: str  # one of DIVISIONS, or nothing
    numeral: str  # nothing for a bullet
    frame: str  # the punctuation around the numeral: "()", ")", ".", "-", ":" or nothing
    text_start: int  # past any dash, colon and white space on its line


@cache
def titles() -> dict[str, str]:
    """Each word that names a division in any language, in small letters, with its kind."""
    named = [entry for language in languages().values() for entry in language.divisions.items()]
    return {word.lower(): division for division, words in named for word in words}


@cache
def divisions_by_title() -> dict[str, str]:
    """By the folded word, or the sign."""
    return {folded(word): division for word, division in titles().items()} | SIGNS


@cache
def grammar() -> re.Pattern[str]:
    """It is compiled on first use, as splitting seldom needs it."""
    title = f"(?i:{pattern_of(titles())})"
    inserted = rf"(?:(?:{GAP}|-)?(?i:{pattern_of(INSERTED)}){END})?"
    prefix = rf"{pattern_of(words_for('article_prefixes'))}\.?{GAP}?\*{{0,3}}\.?{GAP}?"
    range_end = rf"(?:,|{GAP}{pattern_of(words_for('ranges'))}){GAP}\d{{1,4}}[a-z]?\b"
    capital_roman = rf"{SMALL_ROMAN.upper()}(?:{pattern_of(words_for('ordinal_suffixes'))}|(?<=[IVX])(?:-?[AB]|[ab]))?"
    letters = rf"{INSERTED_LETTER}|{SMALL_ROMAN}\b|{capital_roman}\b|(?P<letter>[A-Za-z])(?P=letter){{0,2}}\b"
    return re.compile(
        rf"""
        (?: (?P<bullet> [{BULLETS}] ) (?={GAP})
          | (?: (?P<title> (?P<several>§§) | § | \{{?¶ | {title}\b\.? ) {GAP}*+            # "Art. 5"
              | (?P<opening> \( | \[[ ]? ) )?                                             # "(5)"
            (?P<numeral>
                (?(title) (?:{prefix})? ) {FIGURES}                                    # "5.2", "L. 111-1"
                (?(several) (?:{range_end})? | {inserted} )                            # "§§ 3 bis 6", "5 quater"
              | (?:{letters}) {inserted} (?(title) (?:[.-]\d{{1,2}}\b)? )              # "iv", "Exhibit A-1"
              | (?i:{ordinal_pattern()})\b                                             # "PRIMERO"
              | (?(title) (?i:{pattern_of(numerals_after_title())})\b | (?!) ) )       # "Article One"
            (?(title) | (?:
                (?: \.(?={GAP}(?i:{pattern_of(words_for("after_figure"))})\b) | (?<!\d) )  # "2. Teil", "Erster Teil"
                {GAP} (?P<late_title> {title} )\b (?={GAP}*(?:[\r\n.:–—-]|\Z|{CAPITAL}(?!\.?{GAP}?\d))) )? )
            (?P<closing> (?(opening) (?: \) | [ ]?\] ) | (?: \.?\) | [\]}}] | \.(?!\d) )? ) ) )
        (?(title) (?:{NOTE_MARK}\.?)? )
        (?P<dash> {GAP}*(?::|[–—]|--?(?!\w)) | (?<=\.)- | (?<=\))\. )?
        # Then comes a gap, the line's end, a bracket or quotation mark, an editor's note, or a glued word.
        (?: {GAP}++ | (?=[\r\n\f(“"]|\Z) | (?<=\.)(?=[<\[]) | (?<=[).–—-])(?=[^\W\d]{{2}}) )
        """,
        re.VERBOSE,
    )


def marker_words() -> frozenset[str]:
    """The words that a marker can hold, folded."""
    phrases = [*titles(), *ordinals(), *numerals_after_title(), *INSERTED]
    phrases += [word for role in ("ranges", "general_part", "special_part") for word in words_for(role)]
    phrases += ["i" + suffix for suffix in words_for("ordinal_suffixes")]
    return frozenset(re.split("[ -]", folded(" ".join(phrases))))


def marker_at(text: str, start: int = 0) -> Marker | None:
    """The marker that the text could have here. Bare figures count, but a bare letter or word does not."""
    if not (found := grammar().match(text, start)):
        return None
    if found["bullet"]:
        return Marker(start, start + 1, "", "", "", found.end())
    title, numeral, closing, dash = found["title"] or found["late_title"], *found.group("numeral", "closing", "dash")
    frame = (
        "()"
        if found["opening"]
        else closing[-1:].replace("]", ")").replace("}", ")") or (dash and (":" if dash[-1] == ":" else "-")) or ""
    )
    if not (title or frame or numeral[0].isdigit()):
        return None
    division = divisions_by_title().get(folded(title).rstrip("."), "") if title else ""
    return Marker(start, found.end("closing"), division, numeral, frame, found.end())


def named_division(text: str) -> Marker | None:
    """One with no numeral, such as "Allgemeiner Teil" or a lone "SCHEDULE", that opens the text."""
    if not (text[:1].isupper() and (found := named_divisions().match(text))):
        return None
    if found["annex"]:
        return Marker(0, found.end("annex"), "annex", "first", "", found.end())
    return Marker(0, found.end("portion"), "portion", "second" if found["special"] else "first", "", found.end())


@cache
def named_divisions() -> re.Pattern[str]:
    annex = pattern_of(word for word, division in titles().items() if division == "annex")
    general, special = pattern_of(words_for("general_part")), pattern_of(words_for("special_part"))
    mere_heading = rf"{pattern_of(words_for('heading_when_alone'))}[\r\n]"
    portion = rf"(?!{mere_heading})(?P<portion>{general}|(?P<special>{special}))(?: ?[:–-] |(?=[\r\n]))"
    return re.compile(rf"(?i)(?P<annex>{annex})(?={GAP}*[\r\n])|{portion}")


def lone_letter(text: str) -> Marker | None:
    """A capital or a Roman numeral that is all of the text's first line, as over the parts of an opinion."""
    found = re.match(r"(?:[A-H]|(?=[IVX])X{0,2}(?:IX|IV|V?I{0,3}))(?=[\r\n])", text)
    return Marker(0, found.end(), "", found[0], "", found.end()) if found else None


def only_marker(text: str) -> Marker | None:
    """If the text holds nothing else."""
    marker = marker_at(text)
    return marker if marker and marker.text_start == len(text) else None


@lru_cache(maxsize=4096)
def is_marker(piece: str, starts_line: bool) -> bool:
    """Whether a piece that a splitter has cut off is only markers and punctuation, as "Art. 3. (a)" is."""
    if not starts_line and piece[0] in "§¶" and piece[-1] == ".":
        return False  # a free-standing citation
    words = re.findall(r"[^\W_]+", folded(piece))
    numerals = [word for word in words if word not in words_of_titles()]
    return bool(numerals or not words) and all(map(is_numeral, numerals))


@cache
def words_of_titles() -> frozenset[str]:
    """Folded, and with those of "sous-section" apart."""
    return frozenset(word for title in divisions_by_title() for word in title.split("-"))


def is_numeral(word: str) -> bool:
    if len(word) == 1 or re.fullmatch(rf"\d{{1,4}}[a-z]{{0,3}}|([a-z])\1{{1,2}}|{SMALL_ROMAN}", word):
        return word.isascii()
    if word in INSERTED or word.removeprefix("i") in words_for("ordinal_suffixes"):
        return True
    return word in map(folded, words_for("sole")) or word in ordinals()


def ends_in_pause(line: str) -> bool:
    """Whether it ends as a list's item does: in a comma or a semicolon, perhaps with an "and" or "or" after it."""
    before, _, word = line.rpartition(" ")
    is_bare = line.rstrip("\"'”’»«“)]").endswith((";", ","))
    return is_bare or (before.endswith((";", ",")) and word in words_for("conjunctions"))


def is_heading(line: str, ends_line: bool = True) -> bool:
    """By the form of a line, or of a sentence that opens one: short, with no stop or else in title case."""
    marker = marker_at(line)
    is_item = marker and (not marker.numeral or ")" in marker.frame)
    if len(line) > LONGEST_HEADING or line[0].islower() or is_item or ends_in_pause(line):
        return False
    if not STOP.search(line):
        return ends_line and (not line.endswith(":") or len(line.split()) <= 2)
    title = line[marker.text_start :] if marker else line
    words = title.split()
    is_title = len(words) <= LONGEST_RUN_IN and 3 * len(PROSE.findall(title)) <= len(words) and title[-1:] in "."
    return is_title and not re.search(r"\d", title) and (bool(marker) or title.isupper())
