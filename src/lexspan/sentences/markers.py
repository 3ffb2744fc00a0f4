"""Recognises list markers, such as "1.", "(a)", "Art. 1º" and "PRIMERO.-"."""

import re
from functools import lru_cache
from unicodedata import normalize

# Without accents. A title needs a number beside it; an ordinal stands alone too.
TITLE = re.compile(
    r"""abs|absatz|abschnitt|alinea|anexo|anlage|annexe?|appendix|art|artigo|article|artic[ou]lo|artikel
    | capit[ou]lo|capo|chapitre|chapter|clause|claus[ou]la|comma|exhibit|item|kapitel|libro|livr[eo]|nr|note
    | para|paragrafo|paragraphe?|part|parti?e|rule|schedule|sec|secc?ao|seccion|section|sezione|sous|subsection
    | teil|titel|title|tit[ou]lo|titre|ziff|ziffer
    """,
    re.VERBOSE,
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
    numbers = [word for word in words if not TITLE.fullmatch(word)]
    return bool(numbers or not words) and all(NUMBER.fullmatch(number) for number in numbers)
