"""The tokens of Brugger et al. (2023), less the white space."""

import regex

TOKEN = regex.compile(r"\p{L}+|\d+|[^\p{L}\d\s]")


def token_offsets(text: str) -> list[tuple[int, int]]:
    """Runs of letters, runs of digits, and single other characters."""
    return [token.span() for token in TOKEN.finditer(text)]
