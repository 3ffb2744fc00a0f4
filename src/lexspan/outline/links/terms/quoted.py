"""Finds terms in quotation marks by the words around them: "Rent" means, (the "Tenant"), hereinafter "Buyer"."""

import re
from collections.abc import Iterator

from lexspan.outline.links.terms.source import LABEL, MARKER, Source, Term
from lexspan.text.offsets import Offsets

MOST_WORDS_IN_PASSING = 8  # more are a quotation
LONGEST_BRACKET = 300  # characters
QUOTED = re.compile(
    r"""["“”„«»‘‚'](?<!\w.)
    (?: (?<=[‘‚']) '? (?P<single> \w (?:[^"“”„«»‘’']|['’](?=\w)){0,130}+ ) ['’‘]{1,2}+     # ‘worker’s pay’
      | (?<![‘‚']) (?:(?<=[«“„])\s)? (?P<double> [\w$£€§] [^"“”„«»‘]{0,130}+ ) ["“”«»]    # “Rent”, « loyer »
    ) (?!\w)""",
    re.VERBOSE,
)
# Between two terms that are defined together: "Party" or the "Parties"; “harm” (“niwed”).
JOINT = r"[\s,/()]*+ (?:<conjunctions> \s*+)? (?:<articles> \s*+)?"
OPENING = rf"(?: \A | [\n\t] | [.;:—–] [\"”’)]? (?:\s+<conjunctions>)? | \s\s | (?<!\S){MARKER} ) \s*+"
# “Adverse Event” (AE) means; “information”— (A) means
BEFORE_VERB = r"[\s,)]*+ (?: \([^()]{1,80}\) [\s,]*+ )? (?: [:—–-] \s*+ (?:\(\w\)\s*+)? )?"
DEFINED = rf"{BEFORE_VERB} (?: <defining> | <sure_in_any_language> )"
DEFINED_BY_BEING = rf"{BEFORE_VERB} <being>"  # a judgment also says what a word that it quotes is
# “Employee”, in relation to a company, means. The aside ends no sentence, and has other terms only in brackets.
ASIDE = r"""(?: [^.;:"“„«‘] | (?<=\() ["“] [^"”]{1,40}+ ["”] | \.(?=\w|\s[\da-z]) ){0,200}?"""
DEFINED_AFTER_ASIDE = rf"(?![\s,]*+<not_defining>) {ASIDE} \b (?!<not_defining>) <defining_unquoted>"
ENTRY_AFTER_ASIDE = rf"(?: \s?, | \s*+<qualifying> ) {ASIDE} \b <defining>"
STATED = r"\s++ (?: \w+ \s <articles> \s \w+ \s )? <stating>"  # The "Term" of this lease is
SEPARATOR = r"\s?[:\t] | \s*+[—–] | \s-\s"
# What may stand before a name in brackets: ("Buyer"), (the "Buyer"), (such right, an "Option").
IN_BRACKETS = r"(?: [(\[] | [,;] | \b<articles> | \b<naming> ) [\s:]*+"
END_OF_NAME = r"\s*+ (?: [)\];,] | <conjunctions> | <naming> ) | (?<=,.)"
NAMED = rf"\b (?:<naming>|<introducing>|<deeming>) [\s,:–—-]*+ {LABEL}?"
CLASSED = r"\b <classing> \s*+"
NO_NAME = rf"\b (?:<not_defining>|<citing>) [\s,]*+ {LABEL}?"
REFERENCE = r"[\s,(]*+ <not_defining>"


def quoted_terms(source: Source) -> Iterator[Term]:
    for run in runs_in(source):
        start, end = run[0].start(), run[-1].end()
        terms = list(map(term_in, run))
        entry = entry_before(source, start)
        if is_explained(source, start, end, entry is not None):
            yield from (Term(*term, entry) for term in terms)
        elif is_name(source, start, end):
            may_be_quotation = source.outline.is_judgment and not source.before(NAMED, start, 48)
            yield from (Term(*term, is_doubtful=may_be_quotation) for term in terms if is_short(source.text, term))
        elif entry is not None and source.text[terms[0][0]].isupper() and source.after(STATED, end):
            yield from (Term(*term, entry, is_doubtful=True) for term in terms)


def runs_in(source: Source) -> Iterator[list[re.Match[str]]]:
    """Each run is one quoted phrase, or several that are joined as in a list."""
    run: list[re.Match[str]] = []
    joint = source.phrases.pattern(JOINT)
    for quoted in QUOTED.finditer(source.text):
        between = joint.fullmatch(source.text, run[-1].end(), quoted.start()) if run else None
        if run and (not between or (between[0].isspace() and run[-1][0][-2] != ",")):  # but "A," "B" is a list
            yield run
            run = []
        run.append(quoted)
    if run:
        yield run


def term_in(quoted: re.Match[str]) -> Offsets:
    """Without the punctuation that American usage puts inside the marks. An abbreviation keeps its period."""
    group = "single" if quoted["single"] else "double"
    term = quoted[group].rstrip().rstrip(",;:")
    if term.count(".") == 1:
        term = term.removesuffix(".")
    return quoted.start(group), quoted.start(group) + len(term)


def entry_before(source: Source, at: int) -> int | None:
    """Where the entry starts, if the term at the offset opens one."""
    if label := source.before(rf"\b{LABEL}", at, 24):
        at = label.start()
    return at if source.before(OPENING, at, 14) else None


def is_explained(source: Source, start: int, end: int, opens_entry: bool) -> bool:
    """Whether the meaning follows."""
    if source.after(DEFINED, end) or (opens_entry and source.after(SEPARATOR, end)):
        return True
    if opens_entry or source.before(rf"\b<term_labels>\s*+ | ,\s*+{LABEL}?", start, 24):
        if not source.outline.is_judgment and source.after(DEFINED_BY_BEING, end):
            return True
        return bool(source.after(DEFINED_AFTER_ASIDE, end) or source.after(ENTRY_AFTER_ASIDE, end))
    return False


def is_name(source: Source, start: int, end: int) -> bool:
    """Whether it names what the sentence speaks of."""
    is_named = is_bracketed(source, start, end) or source.before(NAMED, start, 48) or source.before(CLASSED, start, 24)
    return bool(is_named) and not source.after(REFERENCE, end) and not source.before(NO_NAME, start, 32)


def is_bracketed(source: Source, start: int, end: int) -> bool:
    """(the "Buyer"), or one of several names in brackets: (each a "Party", and together the "Parties")."""
    text, floor = source.text, max(start - LONGEST_BRACKET, 0)
    opening = max(text.rfind("(", floor, start), text.rfind("[", floor, start))
    is_inside = opening > text.rfind(")", floor, start) or source.after(r"\s?\)", end)
    return bool(is_inside and source.after(END_OF_NAME, end) and source.before(IN_BRACKETS, start, 24))


def is_short(text: str, term: Offsets) -> bool:
    return len(text[term[0] : term[1]].split()) <= MOST_WORDS_IN_PASSING
