"""The one grammar of markers, such as "1.", "(a)", "Art. 1º", "3 §" and "PRIMERO.-", and of headings."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from lexspan.languages.data import words_for
from lexspan.text import marker_patterns as patterns
from lexspan.text.letters import LETTER, SMALL, folded, pattern_of
from lexspan.text.number_words import INSERTED, numbers_in_words, ordinals, other_letters
from lexspan.text.numeral_forms import GAP
from lexspan.text.numerals import SMALL_ROMAN
from lexspan.text.vocabulary import divisions_by_title, phrases_at, titles, titles_after_figure

BULLETS = "•◦▪▫■□●○‣·*–—-"
SPACES = re.compile(rf"{GAP}*+")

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


def marker_at(text: str, start: int = 0, language: str | None = None) -> Marker | None:
    """The marker that the text could have here. Bare figures count, but a bare letter or word does not.

    The text's language, if it is known, settles a few doubts, such as whether "§ 12¹" has a footnote.
    """
    if text[start : start + 1] in BULLETS and (found := patterns.bullet().match(text, start)):
        return Marker(start, start + 1, "", "", "", found.end())
    return title_first(text, start, language) or title_last(text, start, language) or untitled(text, start, language)


def title_first(text: str, start: int, language: str | None) -> Marker | None:
    """As "Art. 5", "§§ 3 bis 6", "Anexa nr. 1" and "Article One"."""
    divisions = divisions_by_title(language)
    for title, end in phrases_at(text, start, divisions):
        division, at = divisions[title], past_spaces(text, end + (title.isalpha() and text.startswith(".", end)))
        if division == "annex" and (sign := patterns.number_sign().match(text, at)):
            at = sign.end()
        found = patterns.after_title(language, several=title == "§§").match(text, at)
        if found and not (found["numeral"].islower() and phrases_at(text, at, numbers_in_words())):  # "a treia"
            return marker_of(found, start, division, found["numeral"])
        for _, end in phrases_at(text, at, numbers_in_words()):
            if found := patterns.ending(has_note=True).match(text, end):
                return marker_of(found, start, division, text[at:end])
    return None


def title_last(text: str, start: int, language: str | None) -> Marker | None:
    """As "2. Teil", "3 a §", "I OSA" and "Erster Teil"."""
    divisions = divisions_by_title(language)
    ends = [end for _, end in phrases_at(text, start, ordinals())]
    if found := patterns.before_title().match(text, start):
        ends.append(found.end())
    for end in ends:
        has_period = text.startswith(".", end)
        at = past_spaces(text, end + has_period)
        at = sign.end() if (sign := patterns.number_sign().match(text, at)) else at
        for title, title_end in phrases_at(text, at, divisions):
            needs_listing = has_period or title == "§" or text[start].isdigit()
            fits = (title in titles_after_figure() or not needs_listing) and is_title_end(text, title_end, title)
            if fits and (found := patterns.ending(has_note=False).match(text, title_end)):
                return marker_of(found, start, divisions[title], text[start:end])
    return None


def is_title_end(text: str, end: int, title: str) -> bool:
    """Whether a heading or a text follows the word. A number would be the word's own, as in "2. Teil B 3"."""
    following = text[past_spaces(text, end) :][:5]
    if following[:1] in "\r\n.:–—-" or (following[0] in '([„"“«»/' and title in titles_after_figure()):
        return True
    if title == "§":
        return following[0].isupper()
    return following[0].isupper() and not re.match(rf".\.?{GAP}?\d", following)


def untitled(text: str, start: int, language: str | None) -> Marker | None:
    """As "5.2", "(a)", "iv." and "PRIMERO.-"."""
    is_bracketed = text.startswith(("(", "["), start)
    if found := patterns.alone(language, is_bracketed).match(text, start):
        marker = marker_of(found, start, "", found["numeral"])
        if marker.frame or marker.numeral[0].isdigit():
            return marker._replace(frame="()") if is_bracketed else marker
    for _, end in phrases_at(text, start, ordinals()) if text[start : start + 1].isupper() else ():
        found = patterns.ending(has_note=False).match(text, end)
        if found and (marker := marker_of(found, start, "", text[start:end])).frame:
            return marker
    return None


def marker_of(found: re.Match[str], start: int, division: str, numeral: str) -> Marker:
    closing, dash = found.group("closing", "dash")
    frame = closing[-1:].replace("]", ")").replace("}", ")") or (dash and (":" if dash[-1] == ":" else "-")) or ""
    return Marker(start, found.end("closing"), division, numeral, frame, found.end())


def past_spaces(text: str, start: int) -> int:
    """On this line."""
    found = SPACES.match(text, start)
    return found.end() if found else start


def marker_words() -> frozenset[str]:
    """The words that a marker can hold, folded."""
    phrases = [*titles(), *numbers_in_words(), *INSERTED, *other_letters()]
    roles = "homographs", "ranges", "general_part", "special_part", "number_signs", "ordinal_forms"
    phrases += [word for role in roles for word in words_for(role)]
    phrases += ["i" + suffix for suffix in words_for("ordinal_suffixes")]
    return frozenset(re.split("[ -]", folded(" ".join(phrases))))


def named_division(text: str, language: str | None = None) -> Marker | None:
    """One with no numeral, such as "Allgemeiner Teil" or a lone "SCHEDULE", that opens the text."""
    if not text[:1].isupper():
        return None
    for title, end in phrases_at(text, 0, divisions_by_title(language)):
        if divisions_by_title(language)[title] == "annex" and text.startswith(("\r", "\n"), past_spaces(text, end)):
            return Marker(0, end, "annex", "first", "", end)
    if not (found := portions().match(text)):
        return None
    return Marker(0, found.end("portion"), "portion", "second" if found["special"] else "first", "", found.end())


@cache
def portions() -> re.Pattern[str]:
    general, special = pattern_of(words_for("general_part")), pattern_of(words_for("special_part"))
    mere_heading = rf"{pattern_of(words_for('heading_when_alone'))}[\r\n]"
    portion = rf"(?!{mere_heading})(?P<portion>{general}|(?P<special>{special}))(?: ?[:–-] |(?=[\r\n]))"
    return re.compile(f"(?i){portion}")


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
    if not starts_line and piece[-1] == "." and (piece[0] in "§¶" or piece[-2:-1] == "§"):
        return False  # a free-standing citation
    words = re.findall(r"[^\W_]+", folded(piece))
    numerals = [word for word in words if word not in words_of_titles()]
    return bool(numerals or not words) and all(map(is_numeral, numerals))


@cache
def words_of_titles() -> frozenset[str]:
    """Folded, and with those of "sous-section" apart."""
    return frozenset(word for title in divisions_by_title() for word in title.split("-"))


def is_numeral(word: str) -> bool:
    if (
        re.fullmatch(rf"\d{{1,4}}(?:[a-z]{{0,3}}|{LETTER})|([a-z])\1{{0,2}}|{SMALL_ROMAN}", word)
        or word in other_letters()
    ):
        return True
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
