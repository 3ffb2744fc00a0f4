"""WebAnno TSV 3, as INCEpTION writes it: each sentence, and then a line for each token with its layers' values."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from lexspan.annotations.exports.entries import Entry, Mark
from lexspan.text.errors import InputError

FORMAT = "#FORMAT=WebAnno TSV"
TOKEN = re.compile(r"\d+-\d+(?:\.\d+)?\t(\d{1,12})-(\d{1,12})\t([^\t]*)\t?(.*)")
VALUE = re.compile(r"((?:\\.|[^\\|\[])+)(?:\[(\d+)\])?")  # the number joins the tokens of one span
ESCAPE = re.compile(r"""\\(?:u([\da-fA-F]{4})|(->|[\\\[\]|_;*"'nrtfb]))""")
ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "f": "\f", "b": "\b"}
GRAMMAR = re.compile(r"dkpro\.core\.api\.(lexmorph|segmentation|syntax)")  # layers such as parts of speech
NO_LABEL = ("_", "*", "true", "false")
WIDEST_GAP = 1000  # characters between two sentences. The file has only its width


class Token(NamedTuple):
    place: str
    start: int  # the file counts UTF-16 units
    end: int
    text: str
    cells: list[str]


@dataclass
class Sentence:
    lines: list[str] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)


def entries(content: str, name: str, author: str | None, document: str, feature: str | None) -> Iterator[Entry]:
    """Reads one file. INCEpTION writes one for anyone who opened the text, so an empty file does not count as seen."""
    layers, sentences = parse(content, name)
    text, tokens = laid_out(sentences)
    entry, column = Entry(text, id=document, offsets=None), 0
    for kind, layer, features in layers:
        columns = {title: column + number for number, title in enumerate(features or [""])}
        column += len(columns)
        if short := [token for token in tokens if len(token.cells) < column]:
            raise InputError(f"{short[0].place}: it has fewer columns than the layers at the top need")
        if kind == "SP" and not GRAMMAR.search(layer):
            entry.marks += marks_of(tokens, layer, columns, feature)
        else:
            entry.left_out["layer of relations, chains or grammar"] += 1
    entry.annotator = author if entry.marks else None
    yield entry


def parse(content: str, name: str) -> tuple[list[tuple[str, str, list[str]]], list[Sentence]]:
    lines = re.split(r"\r\n?|\n", content.lstrip())
    if not lines[0].startswith(f"{FORMAT} 3"):
        raise InputError(f"{name}:1: only version 3 of WebAnno TSV is read")
    layers, sentences = [], list[Sentence]()
    for number, line in enumerate(lines, 1):
        if layer := re.match(r"#T_(SP|CH|RL)=([^\t]*)", line):
            title, *features = layer[2].strip().split("|")
            layers.append((layer[1], title, list(filter(None, features))))
        elif line.startswith("#Text="):
            if not sentences or sentences[-1].tokens:
                sentences.append(Sentence())
            sentences[-1].lines.append(unescaped(line.removeprefix("#Text=").rstrip("\t")))
        elif sentences and (token := TOKEN.fullmatch(line)):
            cells = token[4].rstrip().split("\t")
            sentences[-1].tokens.append(Token(f"{name}:{number}", int(token[1]), int(token[2]), token[3], cells))
        elif line.strip() and not line.startswith("#"):
            raise InputError(f"{name}:{number}: not a line of WebAnno TSV")
    if bare := [sentence for sentence in sentences if not sentence.tokens]:
        raise InputError(f"{name}: the sentence {bare[0].lines[0]!r:.60} has no tokens; the file may be cut short")
    return layers, sentences


def laid_out(sentences: list[Sentence]) -> tuple[str, list[Token]]:
    """Rebuilds the text from its sentences, and finds each token's offsets in it by searching its sentence."""
    parts, tokens, length, given_end = [], [], 0, 0
    for sentence in sentences:
        gap = min(max(sentence.tokens[0].start - given_end, 0), WIDEST_GAP)
        part = ("\n" if gap > 1 else " ") * gap + "\n".join(sentence.lines)
        whole, start, end = None, 0, 0
        for token in sentence.tokens:
            word = unescaped(token.text)
            if whole is None or token.start >= whole.end:
                start = part.find(word, end)
                whole, end, position = token, start + len(word), start
            else:  # a part of the token before
                before = part[start:end].encode("utf-16-le")[: 2 * (token.start - whole.start)]
                position = start + len(before.decode("utf-16-le", "ignore"))
            if position < 0 or not part.startswith(word, position):
                raise InputError(f"{token.place}: the token {word!r:.60} is not in its sentence")
            tokens.append(token._replace(start=length + position, end=length + position + len(word)))
        parts.append(part)
        length, given_end = length + len(part), max(token.end for token in sentence.tokens)
    return "".join(parts), tokens


def marks_of(tokens: list[Token], layer: str, columns: dict[str, int], feature: str | None) -> list[Mark]:
    """The spans of one layer. A span's label is the value of one feature, or else the name of the layer."""

    def has_labels(title: str) -> bool:
        values = (value for token in tokens for value, _ in VALUE.findall(token.cells[columns[title]]))
        return any(value not in NO_LABEL for value in values)

    titles = sorted(filter(has_labels, columns), key=lambda x: (x != feature, x.casefold() not in ("label", "value")))
    column = columns[titles[0]] if titles else min(columns.values())
    spans: dict[object, tuple[str | None, list[Token]]] = {}
    for token in tokens:
        for value, number in VALUE.findall(token.cells[column]):
            if value != "_":
                label = layer.rpartition(".")[2] if not titles else None if value == "*" else unescaped(value)
                spans.setdefault(number or len(spans), (label, []))[1].append(token)
    return [
        Mark(some[0].place, label, [(min(x.start for x in some), max(x.end for x in some))])
        for label, some in spans.values()
    ]


def unescaped(text: str) -> str:
    """Some versions also write a sentence with Java's escapes, where an emoji takes two \\u escapes."""
    units = ESCAPE.sub(lambda found: chr(int(found[1], 16)) if found[1] else ESCAPES.get(found[2], found[2]), text)
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
