"""Finds terms with no quotation marks by the phrase beside them: Minister means; se entiende por residuo."""

import re
from collections.abc import Iterator

from lexspan.outline.links.terms.source import LABEL, MARKER, Source, Term
from lexspan.text.letters import CAPITAL

LONGEST_SUBJECT = 250  # characters from the start of a definition to its verb
CLOSING_QUOTES = tuple("\"”’»“«'")
CLAUSE_BREAK = re.compile(r"(?:[;:—]|[,.)\]]\s*\n|\n\s*\n)\s*+(?=\S)")
# (2) In this section, the term employee (EE), in relation to a company, means
SUBJECT = rf"""(?s)
    (?:<conjunctions>\s+)? (?:{MARKER}\s+){{0,2}}
    (?: (?: (?P<scope><scoping>) | (?!<articles>)<common> ) [^,]*+ , \s*+ )?
    (?P<label> {LABEL} )??
    (?!{LABEL}) (?P<term> [^\W_] [^,;:()\[\]"“”„«»\t]*? )
    (?: \s*+\([^()]*+\) )? (?: , .*, | \s+<qualifying> .* | (?P<others> , [^()]*? ) )? [\s:–-]*+ \Z
"""
MEANING = rf"\s*+ (?: [:—–(\d] | <articles> | {CAPITAL} )"
# What stands before an entry that opens with a small letter: "In this Act,", or the end of the entry before.
BEFORE_ENTRY = r"(?: \b<scoping> [^,\n]*+ , | [.;] (?:\s\([^()\n]*+\))? ) [\ \r]*+ \n \s*+"
NAME = r"""[\s,:–—-]*+ (?:<naming>[\s,:–—-]*+)*+ (?:<articles>\s*+)?
    (?P<term> [^\W\d_] [\w\u0300-\u036f\s'’&/-]{0,80}? ) (?= \s+<naming> | \s*+[),;] | \.(?!\w) )"""
BRACKETED_NAME = rf"\( <articles> \s (?P<term> {CAPITAL}[\w'’-]*+ (?:\s{CAPITAL}[\w'’-]*+){{0,4}} ) \)"


def terms_before(source: Source, verb: re.Match[str], is_sure: bool) -> list[Term]:
    """The subjects of a verb such as "means", if they have the form of terms.

    Args:
        is_sure: Whether the verb seldom does anything but define. If not, as with "includes", the place must show it.
    """
    if not (subject := subject_before(source, verb.start())):
        return []
    if source.phrases.pattern(r"\b<not_defining>").search(subject[0], 0, 60) and not subject["label"]:
        return []
    start, end = subject.span("term")
    opens_entry = subject["term"][0].islower() and source.before(BEFORE_ENTRY, start, 80)
    if not (is_sure or opens_entry or (subject["scope"] and not subject["label"])):
        return []
    if subject["others"] or source.after("<defining_several>", verb.start()):
        terms = parts_of(source, start, max(end, subject.end("others")))
        return terms if all(source.is_term(term.start, term.end) for term in terms) else []
    has_article = subject["label"] and not source.after("<term_labels>", subject.start("label"))
    if has_article and subject["term"].islower():  # "the appropriate means"
        return []
    is_phrase = any(word in source.phrases.common for word in subject["term"].split())
    if is_phrase and not (opens_entry or source.after(MEANING, verb.end())):  # "tell them by any quick means available"
        return []
    opening = subject.start("label") if subject["label"] else start
    is_in_passing = "," in source.text[subject.start() : opening]
    return [Term(start, end, None if is_in_passing else opening)] if source.is_term(start, end) else []


def subject_before(source: Source, at: int) -> re.Match[str] | None:
    """It starts where the sentence, the unit or the entry of a list does."""
    if source.text[max(at - 3, 0) : at].rstrip().endswith(CLOSING_QUOTES):
        return None
    start, unit = source.sentence_start(at - 1), source.outline.unit_at(at)
    if unit >= 0 and source.outline.body_starts[unit] < at - 1:
        start = max(start, source.outline.body_starts[unit])
    for clause_break in CLAUSE_BREAK.finditer(source.text, max(start, at - LONGEST_SUBJECT), at):
        start = clause_break.end()
    return source.after(SUBJECT, start, at - start) if at - start <= LONGEST_SUBJECT else None


def parts_of(source: Source, start: int, end: int) -> list[Term]:
    """Those of a list such as "port, port authority and harbour dues"."""
    terms = []
    for joint in source.phrases.pattern(r"[\s,]++ <conjunctions> \s++ | \s*+ , \s*+").finditer(source.text, start, end):
        terms.append(Term(start, joint.start()))
        start = joint.end()
    return [*terms, Term(start, end)]


def term_after(source: Source, at: int) -> Term | None:
    """The words from the offset up to their meaning. An article after a preposition belongs to the term."""
    if not (opening := source.after(r"[\s,]*+ (?:<term_labels>\s*+)? (?=[^\W\d_])", at)):
        return None
    ends = source.phrases.pattern(r"(?P<pause>\s?[,:(]) | \s<articles> | (?P<stop>[^\w\u0300-\u036f\s'’/-])")
    for end in ends.finditer(source.text, opening.end(), at + 120):
        if not end["stop"] and source.is_term(opening.end(), end.start()):
            return Term(opening.end(), end.start())
        if end["stop"] or end["pause"]:
            break
    return None


def name_after(source: Source, cue: re.Match[str]) -> Term | None:
    """(hereinafter the Buyer). Outside brackets, a comma must set the phrase off."""
    name, opening = source.after(NAME, cue.end()), source.before(r"[(,;] \s*+", cue.start(), 4)
    if not (name and opening and len(name["term"]) > 1 and source.is_term(*name.span("term"))):
        return None
    if not (name["term"].islower() and source.text[cue.end() : name.start("term")].isspace()):
        return Term(*name.span("term"))
    # Small letters right after the phrase may only go on with the sentence: ", hereinafter described,".
    return Term(*name.span("term"), is_doubtful=True) if opening[0][0] == "(" else None


def bracketed_names(source: Source) -> Iterator[Term]:
    """Acme Ltd (the Supplier), where print shows the term in bold."""
    for name in source.phrases.pattern(BRACKETED_NAME).finditer(source.text):
        yield Term(*name.span("term"), is_doubtful=True)
