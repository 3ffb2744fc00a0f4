"""Recognises list markers, such as "1.", "(a)", "Art. 1º" and "PRIMERO.-"."""

import re
from functools import lru_cache
from unicodedata import normalize

# Without accents. A title needs a number beside it; an ordinal stands alone too.
TITLES = frozenset(
    """
    abs absatz abschnitt alinea anexo anlage annex annexe appendix art artigo article articolo articulo artikel
    capitolo capitulo capo chapitre chapter clause clausola clausula comma exhibit item kapitel libro livre
    livro n nr note para paragrafo paragraph paragraphe part parte partie rule schedule sec secao seccao seccion
    section sezione sous subsection teil titel title titolo titre titulo ziff ziffer
    """.split()
)
NUMBER = re.compile(
    r"""\d{1,4}[a-z]{0,3} | ([a-z])\1{0,2} | c{0,3}(xc|xl|l?x{0,3})(ix|iv|v?i{0,3}) | i?er
    | bis | ter | quater | (quinqu|sex|sept|oct|no[nv]|dec)ies | premier
    | first | second | third | fourth | fifth | sixth | seventh | eighth | ninth | tenth
    | ((un|duo)?decim|vigesim|trigesim|vent[ei]sim)[oa]
    | (decim[oa]?|vigesim[oa]?)?
      (unic|prim|primer|primeir|segund|second|terz|tercer|terceir|[cq]uart|quint|se[sx]t|se[pt]?tim|o[cit]tav|noven|non)[oa]
    """,
    re.VERBOSE,
)


@lru_cache(maxsize=4096)
def is_marker(piece: str, starts_line: bool) -> bool:
    if not starts_line and piece[0] in "§¶" and piece[-1] == ".":
        return False  # a free-standing citation
    words = re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", normalize("NFKD", piece)).lower())
    numbers = [word for word in words if word not in TITLES or len(word) == 1]
    return bool(numbers or not words) and all(NUMBER.fullmatch(number) for number in numbers)
