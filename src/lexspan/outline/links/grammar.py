"""The patterns by which one language cites a unit, made from the [references] table of its file."""

import re
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache

from lexspan.languages.data import languages, long_table
from lexspan.outline.links.steps import KINDS
from lexspan.text.letters import CAPITAL, SMALL, folded, pattern_of
from lexspan.text.number_words import INSERTED, ordinals_of
from lexspan.text.numerals import SMALL_ROMAN

GAP = r"[^\S\n\t]*+(?:\n[^\S\n]*+)?+"  # it may hold a line wrap, but no blank line and no tab between cells
END = r"(?![^\W⁰¹²³⁴-⁹])"  # of a number
WORD_END = r"(?![^\W\d])"
LETTER = r"[^\W\d_⁰¹²³⁴-⁹ºª]"
LETTERS = rf"(?:{SMALL_ROMAN}[ab]?|{SMALL_ROMAN.upper()}|{LETTER}{{1,2}}|aaa|bbb|ccc)"
BRACKETED = rf"\((?:\d{{1,3}}(?:\.\d{{1,2}})*(?:{LETTER}{{1,3}}\d?|[¹²³⁴-⁹]+)?|{LETTERS}(?:[.-]\d{{1,2}})?)\)"
ASIDE = r"\((?:[^()\n]|\n(?!\n)|\(\w{1,4}\)){4,160}+\)"  # as in "section 5 (interpretation) of the Act"
POINTERS = ("this", "that", "preceding", "following")
JOINERS = ("through", "and", "of", "in")
SIGNS = {"§": ("§§", "§"), "paragraph": ("¶¶", "¶")}


def any_of(phrases: Iterable[str]) -> str:
    """Matches any of the phrases in any letter case, and across a line wrap. A "*" in one stands for any letters."""
    if not (phrases := [phrase.lower() for phrase in phrases]):
        return "(?!)"
    pattern = pattern_of(phrases).replace(r"\ ", r"\s{1,9}").replace(r"\*", r"[^\W\d]*").replace("'", "['’]")
    return rf"(?:(?i:{pattern})(?:{WORD_END}|(?<!\w)))"


class Grammar:
    """Each pattern is compiled when it is first needed."""

    def __init__(self, code: str) -> None:
        self.language, self.words = languages()[code], long_table(code, "references")
        listed = [(kind, self.language.divisions.get(kind, ())) for kind in KINDS]
        listed += [*SIGNS.items(), *((kind, self.words.get(kind, ())) for kind in KINDS)]
        self.labels = {word.lower(): kind for kind, words in listed for word in words}
        self.label = any_of(self.labels)
        self.role_of = lru_cache(maxsize=4096)(self._role_of)

    def any(self, *roles: str) -> str:
        return any_of(word for role in roles for word in self.words.get(role, ()))

    def _role_of(self, phrase: str, roles: tuple[str, ...]) -> str:
        """The first of the roles that lists the phrase, or nothing."""
        for role in roles:
            words = (
                [x for x, kind in self.labels.items() if kind == role] if role in KINDS else self.words.get(role, ())
            )
            if any(is_form_of(word, phrase) for word in words):
                return role
        return ""

    @cached_property
    def numeral(self) -> str:
        """Those that are numerals even without a label."""
        prefix = any_of(self.language.words.get("article_prefixes", ())).replace("(?i:", "(?:")
        inserted = rf"(?:[ -]?{any_of(INSERTED)}{'(?![ ]?[(§0-9])' if 'bis' in self.words.get('through', ()) else ''})?"
        return rf"""(?:
            (?: {prefix}\.?{GAP}\*{{0,3}}{GAP} | {CAPITAL}[.-](?=\d) | [IVX]+\.(?=\d) )?   # "L. 111-1", "A-1", "II.3"
            \d{{1,5}}+ (?: {LETTER}{{1,4}}\d?{END} )?+                          # "63", "63ZA"
            (?: [.‑–-]\d{{1,4}}+{LETTER}?{END} ){{0,8}}+                        # "5.2", "111-1"
            (?: \.?[º°ª] | [¹²³⁴-⁹]+ )?+ (?: -[A-Z]{END} )?+ {inserted}         # "1º-B", "5 quater"
            (?: \.{LETTERS}{END}(?!\.{SMALL}\.) \)? )*+                     # "2.4.a", "4.1.b)"
            (?: (?<=\)) | {END} (?! ,\d{{3}} | [ ]?% | /\d ) )
          | {BRACKETED} | \[\d{{1,4}}\]
          | {LETTERS}{inserted}\) | [“"‘«]{SMALL}[”"’»]
          | {SMALL_ROMAN.upper()}(?:er|re|-?[AB])?{inserted}{END}(?!['’]\w) )"""

    @cached_property
    def ordinal(self) -> str:
        return any_of([*accented(self.language.numbers), *ordinals_of(self.language), *self.words.get("ordinals", ())])

    @cached_property
    def anchor(self) -> re.Pattern[str]:
        """Finds the words at which a reference is looked for, in a text in small letters."""
        words = [word for word in [*self.labels, *self.words.get("nearby", ())] if word[0].isalpha()]
        stems = {spelling[:4] for word in words for spelling in (word.lower(), folded(word))}
        by_initial: dict[str, list[str]] = {}
        for stem in sorted(stems):
            rest = stem[1:].partition("*")[0].partition(" ")[0]
            is_whole = len(stem) < 4 and stem[-1].isalpha() and "*" not in stem
            by_initial.setdefault(stem[0], []).append(re.escape(rest) + WORD_END * is_whole)
        # Each branch opens with a literal, which lets the search skip all other characters quickly.
        branches = [rf"{initial}(?<!\w.)(?:{'|'.join(rests)})" for initial, rests in by_initial.items()]
        return re.compile("|".join([*branches, "§", "¶"]))

    @cached_property
    def labelled(self) -> re.Pattern[str]:
        """A label with what tells its unit: "Article 6", "the preceding Article", "primo comma", "3 §"."""
        pointer, late = self.any(*POINTERS), self.any("number_first")
        in_words = any_of([*self.language.numbers.get("cardinals", ()), *self.language.words.get("sole", ())])
        return re.compile(
            rf"""
            (?P<early> {self.numeral} ) \.? {GAP} (?P<late_label> {late} )
          | (?: (?P<pointer> {pointer} ) {GAP} )?
            (?: (?P<ordinal> {self.ordinal} | \d{{1,2}}(?:\.|\.?[º°ª]|e|er|re|ème|st|nd|rd|th) ) {GAP} )?
            (?P<label> {self.label} )
            (?: \.?\)?? {GAP} (?: {self.any("number_signs")}\.?{GAP} )?
                (?: (?P<numeral> {self.numeral} | {CAPITAL}{{1,2}}{END}(?!['’]\w|\.\w) )
                  | (?P<word> {self.ordinal} | {in_words} )
                  | (?P<late_pointer> {self.any("preceding", "following")} )
                  | (?P<letter> (?P<repeated>{SMALL})(?P=repeated)?{END}(?!['’]) ) ) )?
            """,
            re.VERBOSE,
        )

    @cached_property
    def bare(self) -> re.Pattern[str]:
        letter = rf"(?P<letter>{CAPITAL}|(?P<repeated>{SMALL})(?P=repeated)?){END}(?!['’]|\.\w)"
        return re.compile(rf"{self.numeral}|{letter}|(?P<word>{self.ordinal})", re.VERBOSE)

    @cached_property
    def deeper(self) -> re.Pattern[str]:
        """A level that follows a number with no label of its own, as in "17(3)(b)" and "17 (3) (b)"."""
        return re.compile(rf"\.?[ \xa0]?({BRACKETED})|\.?[ \xa0]?({SMALL}{{1,2}}\))(?<![ \xa0]..\))")

    @cached_property
    def joiner(self) -> re.Pattern[str]:
        """What stands between two levels of a citation, or between two citations of a list."""
        words = self.any(*JOINERS)
        return re.compile(
            rf"""
            (?: {GAP}{self.any("asides")} )? (?P<aside> {GAP}{ASIDE} )?
            (?: {GAP}{self.any("of", "in")}(?=,{GAP}{self.any("and")}) )?   # "section 3 of, and Schedule 2 to,"
            (?P<comma> {GAP}, )? {GAP}
            (?: (?P<word> {words} | [–-](?=[ ]?[\d(\[]) | & ) ,? {GAP} (?: {self.any("of", "in")}{GAP} )? )?
            (?P<determiner> {self.any("determiners")} {GAP} )?
            """,
            re.VERBOSE,
        )

    @cached_property
    def opening(self) -> re.Pattern[str]:
        """The part of a reference that stands before its first label, or before a word such as "above"."""
        joiner = rf"(?:,|,?{GAP}{self.any('and', 'through')}|{GAP}[–-]){GAP}"
        numerals = rf"{self.numeral}(?:{BRACKETED})*\.?"
        words = rf"(?:{self.ordinal}{joiner})*(?:{self.any(*POINTERS)}|{self.ordinal})"
        of = rf"(?:{self.any('of')}{GAP}(?:{self.any('determiners')}{GAP})?)?"
        return re.compile(rf"(?<![\w.,/)-])(?:{words}{GAP}|(?:{numerals}{joiner})*{numerals}{GAP}{of})\Z", re.VERBOSE)

    @cache  # noqa: B019 - a grammar lives as long as the process
    def phrase(self, *roles: str) -> re.Pattern[str]:
        """Matches a phrase of these roles after any gap."""
        return re.compile(rf"{GAP}{self.any(*roles)}")


@cache
def grammar_of(code: str) -> Grammar:
    return Grammar(code)


def is_form_of(entry: str, phrase: str) -> bool:
    stem, star, ending = folded(entry).partition("*")
    phrase = " ".join(folded(phrase).replace("’", "'").split())
    return phrase.startswith(stem) and phrase.endswith(ending.strip("*")) if star else phrase == stem


def accented(numbers: dict[str, tuple[str, ...]]) -> list[str]:
    """The simple ordinals as they are spelt, with each ending."""
    stems = [stem for key in ("ordinals", "tens") for entry in numbers.get(key, ()) for stem in entry.split("/")]
    return [stem + ending for stem in stems for ending in numbers.get("endings", [""])]
