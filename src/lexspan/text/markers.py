"""The one grammar of markers, such as "1.", "(a)", "Art. 1º" and "PRIMERO.-", and of headings."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from lexspan.text.numerals import AFTER_A_TITLE, INSERTED, SMALL_ROMAN, folded, ordinal_pattern, pattern_of

# The words that name each kind of division. One needs a numeral beside it.
DIVISIONS = {
    "book": "book buch libro livre livro division",
    "part": "part teil parte partie",
    "title": "title titel título titolo titre",
    "subtitle": "subtitle untertitel subtítulo sous-titre subpart",
    "chapter": "chapter kapitel hauptstück capítulo capitolo capo chapitre",
    "subchapter": "subchapter unterkapitel",
    "section": "section sec abschnitt sección sezione seção secção",
    "subsection": "subsection unterabschnitt subsección sous-section sottosezione subseção subsecção",
    "article": "article art artikel artículo articolo artigo rule regel count",
    "clause": "clause cláusula clausola klausel",
    "provision": "disposición_adicional disposición_transitoria disposición_derogatoria disposición_final",
    "paragraph": "paragraph para paragraphe parágrafo paragrafo abs absatz alinéa comma",
    "item": "item nr note ziff ziffer",
    "annex": "annex annexe anexo anlage anhang allegato appendix apéndice exhibit schedule attachment",
}
TITLES = {word.replace("_", " "): kind for kind, words in DIVISIONS.items() for word in words.split()}
KINDS = {folded(word): kind for word, kind in TITLES.items()} | {"§": "§", "§§": "§", "¶": "paragraph"}
GERMAN_GROUPS = "buch|teil|titel|hauptstück|kapitel|abschnitt|unterabschnitt"  # they may follow "1."
BULLETS = "•◦▪▫■□●○‣·*–—-"
GAP = "[ \t\xa0\u2000-\u200a\u202f]"  # white space within a line
FIGURES = r"\d{1,4}(?:[A-Za-z]{1,2}\b)?(?:[.-]\d{1,4}[a-z]?\b){0,8}(?:\.?[º°ª]|\.[ao](?= ))?(?:-[A-Z]\b)?"
INSERTED_LETTER = r"[a-z](?:[a-z]|[.-]\d{1,2})(?=\))"  # as in "(ba)" and "(b.1)"
CAPITAL_ROMAN = rf"{SMALL_ROMAN.upper()}(?:er|ER|re|(?<=[IVX])(?:-?[AB]|[ab]))?"
LETTERS = rf"{INSERTED_LETTER}|{SMALL_ROMAN}\b|{CAPITAL_ROMAN}\b|(?P<letter>[A-Za-z])(?P=letter){{0,2}}\b"
RANGE = rf"(?:,|{GAP}(?:to|bis|and|und)){GAP}\d{{1,4}}[a-z]?\b"  # the rest of "§§ 3 bis 6"

NAMES_OF_PARTS = "allgemeiner besonderer general generale geral especial speciale législative réglementaire"
NAMED_DIVISION = (
    rf"(?=[A-Z])(?i:(?P<annex>{pattern_of(DIVISIONS['annex'].split())})(?={GAP}*[\r\n])"
    r"|(?P<part>(?:allgemeiner|besonderer) teil|parte (?:generale?|geral|especial|speciale)"
    r"|partie (?:législative|réglementaire)(?= [:–-]))(?: ?[:–-] |(?=[\r\n])))"
)

LONGEST_HEADING = 150  # characters
LONGEST_RUN_IN = 10  # words of a heading that ends in a period, as in "6.4 Force Majeure."
STOP = re.compile(r"""[.?!]["'”’»«“)\]]*[\d⁰¹²³⁴-⁹]{0,3}\Z""")
PAUSE = re.compile(r"""(?:[;,]["'”’»«“)\]]*|[;,] (?:and/or|and|or|und|oder|et|ou|[yoe]))\Z""")
PROSE = re.compile(r"(?<![\w.])[a-zß-ÿ]{3,}+(?![\w.])")


class Marker(NamedTuple):
    start: int
    end: int  # as it is cited: without a dash or colon after it
    division: str  # a key of DIVISIONS, "§", "portion" for a named part of a code, or nothing
    numeral: str  # nothing for a bullet
    frame: str  # the punctuation around the numeral: "()", ")", ".", "-", ":" or nothing
    text_start: int  # past any dash, colon and white space on its line


@cache
def grammar() -> re.Pattern[str]:
    """It is compiled on first use, as splitting seldom needs it."""
    title, ordinal = f"(?i:{pattern_of(TITLES)})", f"(?i:{ordinal_pattern()})"
    inserted = rf"(?:(?:{GAP}|-)?(?i:{pattern_of(INSERTED)})\b)?"
    return re.compile(
        rf"""(?: (?P<bullet>[{BULLETS}]) (?={GAP})
              | (?: (?P<title>(?P<several>§§)|§|¶|{title}\b\.?) {GAP}*+ | (?P<opening>[(\[]) )?
                (?P<numeral>
                    (?(title) (?:[LRDA]O?\.?\*?{GAP}?)? ) {FIGURES} (?(several) (?:{RANGE})? | {inserted} )
                  | (?:{LETTERS}) {inserted} (?(title) (?:[.-]\d{{1,2}}\b)? )
                  | {ordinal}\b
                  | (?(title) (?i:{pattern_of(AFTER_A_TITLE)})\b | (?!) ) )
                (?(title) | (?: (?: \.(?={GAP}(?i:{GERMAN_GROUPS})\b) | (?<!\d) ) {GAP}
                               (?P<late_title>{title})\b (?={GAP}*(?:[\r\n.:–—-]|\Z|[A-ZÄÖÜ])) )? )
                (?P<closing> (?(opening) [)\]] | (?: \.?\) | \.(?!\d) )? ) ) )
            (?P<dash> {GAP}*(?::|[–—]|--?(?!\w)) | (?<=\.)- )?
            (?: {GAP}++ | (?=[\r\n\f(“"]|\Z) | (?<=[).–—-])(?=[^\W\d]{{2}}) )""",
        re.VERBOSE,
    )


def marker_at(text: str, start: int = 0) -> Marker | None:
    """The marker that the text could have here. Bare figures count, but a bare letter or word does not."""
    if not (found := grammar().match(text, start)):
        return None
    if found["bullet"]:
        return Marker(start, start + 1, "", "", "", found.end())
    title, numeral, closing, dash = found["title"] or found["late_title"], *found.group("numeral", "closing", "dash")
    frame = "()" if found["opening"] else closing[-1:] or (dash and (":" if dash[-1] == ":" else "-")) or ""
    if not (title or frame or numeral[0].isdigit()):
        return None
    division = KINDS.get(folded(title).rstrip("."), "") if title else ""
    return Marker(start, found.end("closing"), division, numeral, frame, found.end())


def named_division(text: str) -> Marker | None:
    """One with no numeral, such as "Allgemeiner Teil" or a lone "SCHEDULE", that opens the text."""
    if not (found := re.match(NAMED_DIVISION, text)):
        return None
    if found["annex"]:
        return Marker(0, found.end("annex"), "annex", "first", "", found.end())
    is_second = folded(found["part"]).startswith(("besonder", "parte especial", "parte speciale", "partie reglement"))
    return Marker(0, found.end("part"), "portion", "second" if is_second else "first", "", found.end())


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
    numerals = [word for word in words if word not in KINDS and word != "sous"]
    return bool(numerals or not words) and all(map(is_numeral, numerals))


def is_numeral(word: str) -> bool:
    if len(word) == 1 or re.fullmatch(rf"\d{{1,4}}[a-z]{{0,3}}|([a-z])\1{{1,2}}|{SMALL_ROMAN}|i?er", word):
        return word.isascii()
    return word in INSERTED or bool(re.fullmatch(rf"{ordinal_pattern()}|unic[oa]", word))


def is_heading(line: str, ends_line: bool = True) -> bool:
    """By the form of a line, or of a sentence that opens one: short, with no stop or else in title case."""
    marker = marker_at(line)
    is_item = marker and (not marker.numeral or ")" in marker.frame)
    if len(line) > LONGEST_HEADING or line[0].islower() or is_item or PAUSE.search(line):
        return False
    if not STOP.search(line):
        return ends_line and (not line.endswith(":") or len(line.split()) <= 2)
    title = line[marker.text_start :] if marker else line
    words = title.split()
    is_title = len(words) <= LONGEST_RUN_IN and 3 * len(PROSE.findall(title)) <= len(words) and title[-1:] in "."
    return is_title and not re.search(r"\d", title) and (bool(marker) or title.isupper())
