"""Finds terms with no quotation marks by the phrase beside them: Minister means; se entiende por residuo."""

import re
from collections.abc import Iterator

from lexspan.outline.links.terms.source import LABEL, MARKER, Source, Term
from lexspan.text.letters import CAPITAL

LONGEST_SUBJECT = 250  # characters from the start of a definition to its verb
CLAUSE_BREAK = re.compile(r"[;:—]\s*+(?=\S)|[,.]\s*\n\s*+(?=\S)|\n\s*\n\s*+(?=\S)")
WORDS = r"""[^\W_] [^,;:()\[\]"“”„«»\t]*? """
# In this section, the term employee (EE), in relation to a company, means
SUBJECT = rf"""
    (?:<conjunctions>\s+)? (?:{MARKER}\s+){{0,2}}
    (?P<scope> <scoping> [^,]*+ , \s*+ )?
    (?P<label> {LABEL} )??
    (?!{LABEL}) (?P<term> {WORDS} )
    (?: \s*+\([^()]*+\) )? (?: , .*, | \s+<qualifying> .* )? [\s:–-]*+ \Z
"""
MEANING = rf"\s*+ (?: [,:—–(\d] | <articles> | {CAPITAL} )"
NAME = r"""[\s,:]*+ (?:<naming>[\s,:]*+)*+ (?:<articles>\s*+)?
    (?P<term> [^\W\d_] [\w\s'’&/-]{0,80}? ) (?= \s+<naming> | \s*+[),;] | \.(?!\w) )"""
BRACKETED_NAME = rf"\( (?:<articles>)\s (?P<term> {CAPITAL}[\w'’-]*+ (?:\s{CAPITAL}[\w'’-]*+){{0,4}} ) \)"


def term_before(source: Source, verb: re.Match[str]) -> Term | None:
    """The subject of a verb such as "means", if it has the form of a term."""
    text, at = source.text, verb.start()
    if text[max(at - 3, 0) : at].rstrip().endswith(tuple("\"”’»“«'")):
        return None
    start = clause_start(source, at)
    subject = source.after(f"(?s:{SUBJECT})", start, at - start) if at - start <= LONGEST_SUBJECT else None
    if not subject or not source.is_term(*subject.span("term")):
        return None
    has_article = subject["label"] and not source.after("<term_labels>", subject.start("label"))
    if has_article and subject["term"].islower():  # "the appropriate means"
        return None
    is_phrase = any(word in source.phrases.common for word in subject["term"].split())
    if is_phrase and not source.after(MEANING, verb.end()):  # "notify them by any appropriate means available"
        return None
    entry = None if subject["scope"] else subject.start("label" if subject["label"] else "term")
    return Term(*subject.span("term"), entry)


def clause_start(source: Source, at: int) -> int:
    """Where the sentence, unit or entry of a list starts that holds the offset."""
    start = source.sentence_start(at - 1)
    unit = source.unit_at(at)
    if unit >= 0 and source.outline.body_starts[unit] < at - 1:
        start = max(start, source.outline.body_starts[unit])
    breaks = CLAUSE_BREAK.finditer(source.text, max(start, at - LONGEST_SUBJECT), at)
    return max([start, *(each.end() for each in breaks)])


def term_after(source: Source, at: int) -> Term | None:
    """The words from the offset up to their meaning. An article after a preposition belongs to the term."""
    ends = source.phrases.pattern(r"\s*+[,:(] | \s+<articles> | (?P<stop>[^\w\s'’/-])")
    opening = source.after(r"[\s,]*+ (?:<term_labels>\s*+)? (?=[^\W\d_])", at)
    for end in ends.finditer(source.text, opening.end(), at + 120) if opening else ():
        if end["stop"]:
            break
        if opening and source.is_term(opening.end(), end.start()):
            return Term(opening.end(), end.start())
        if not end[0][-1].isalpha():
            break
    return None


def name_after(source: Source, cue: re.Match[str]) -> Term | None:
    """(hereinafter the Buyer). Outside brackets, a comma must set the phrase off."""
    name = source.after(NAME, cue.end())
    if name and source.before(r"[(,] \s*+", cue.start(), 4) and source.is_term(*name.span("term")):
        return Term(*name.span("term"), is_doubtful=name["term"].islower())
    return None


def bracketed_names(source: Source) -> Iterator[Term]:
    """Acme Ltd (the Supplier), where print shows the term in bold."""
    for name in source.phrases.pattern(BRACKETED_NAME).finditer(source.text):
        yield Term(*name.span("term"), is_doubtful=True)
