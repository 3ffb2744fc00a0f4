"""Writes an equation of Word or of MathML on one line, as in (a+b)/2."""

import re

from lexspan.readers.drafts import RAISED

TERM = re.compile(r"[\d.,]*|[^\W\d]+|\([^()]*\)")


def grouped(term: str) -> str:
    return term if TERM.fullmatch(term := term.strip()) else f"({term})"


def fraction(above: str, below: str) -> str:
    return f"{grouped(above)}/{grouped(below)}"


def scripted(base: str, below: str = "", above: str = "") -> str:
    if below:
        base += f"_{grouped(below)}"
    if above.isdecimal():
        return base + above.translate(RAISED)
    return f"{base}^{grouped(above)}" if above else base


def root(radicand: str, degree: str = "") -> str:
    return f"({radicand})^({fraction('1', degree)})" if degree else f"√({radicand})"


def in_a_row(terms: list[tuple[str, bool]]) -> str:
    """Each comes with whether it is built up, as a fraction is. A space parts those from a figure or letter: 2 1/3."""
    pieces: list[str] = []
    follows_built = False
    for term, is_built in terms:
        if not term:
            continue
        if pieces and (is_built or follows_built) and pieces[-1][-1].isalnum() and term[0].isalnum():
            pieces.append(" ")
        pieces.append(term)
        follows_built = is_built
    return "".join(pieces)
