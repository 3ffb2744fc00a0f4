"""Generates documents from parts in any order, and writes them as text, Markdown, HTML and DOCX."""

import re
from collections import Counter
from typing import NamedTuple

from files import docx, paragraph, run

SENTENCES = [
    "The Tenant shall pay the rent and the fee on the first day of each month.",
    "This Agreement is governed by the laws of Sweden.",
    "Either party may terminate this Agreement at any time, without cause, by:",
    "giving thirty days of written notice to the other party; and",
    "See Roe v. Doe, 410 U.S. 113 (1973).",
    "Nothing",
]
TITLES = ["Rent", "Terms of the Lease", "NOTICES", "What the court held"]
TITLES += ["Article 1", "Article 2 Fees", "1. Scope", "2. Term", "CHAPTER I", "Schedule 1"]
MARKERS = ["1.", "2.", "1.1", "(a)", "(b)", "§ 3"]
# How each kind of list is numbered: the first markers, HTML's tag and Word's format with its pattern.
LISTS = {
    "figures": (["1.", "2.", "3.", "4."], "ol", "decimal", "%{}."),
    "letters": (["(a)", "(b)", "(c)", "(d)"], "ol type=a", "lowerLetter", "(%{})"),
    "roman": (["(i)", "(ii)", "(iii)", "(iv)"], "ol type=i", "lowerRoman", "(%{})"),
    "bullets": (["-"] * 4, "ul", "bullet", "•"),
}


class Heading(NamedTuple):
    level: int
    text: str


class Paragraph(NamedTuple):
    text: str
    note: str | None = None


class Quotation(NamedTuple):
    paragraphs: list[str]


class Table(NamedTuple):
    rows: list[list[str]]


class Items(NamedTuple):
    style: str
    items: "list[tuple[str, Items | None]]"  # each with the list below it


def random_parts(random):
    def several(make, most):
        return [make() for _ in range(random.randint(1, most))]

    def prose():
        return " ".join(random.choices(SENTENCES, k=random.choice([1, 1, 2, 12])))

    def title():
        return random.choice(TITLES)

    def any_text():
        return random.choice([prose(), prose(), title(), f"{random.choice(MARKERS)} {prose()}"])

    def items(depth=0):
        def item():
            return prose(), items(depth + 1) if depth < 2 and random.random() < 0.25 else None

        return Items(random.choice(list(LISTS)), several(item, 4))

    def row():
        return several(lambda: random.choice([*TITLES, *SENTENCES, "", ""]), 3)

    kinds = [
        lambda: [Heading(random.randint(1, 4), title())],
        lambda: [Heading(level, title()) for level in range(1, random.randint(3, 4))],
        lambda: [Paragraph(any_text())],
        lambda: [Paragraph(any_text(), random.choice([None, prose()]))],
        lambda: [items()],
        lambda: [Table(several(row, 4))],
        lambda: [Quotation(several(any_text, 3))],
    ]
    return [part for make in several(lambda: random.choice(kinds), 10) for part in make()]


def words_of(content):
    """Counts the words of a text, or of the texts in its parts."""
    if isinstance(content, str):
        return Counter(re.findall("[A-Za-z]{3,}", content))
    if isinstance(content, Items):
        return words_of(content.items)
    return sum(map(words_of, content), Counter()) if isinstance(content, list | tuple) else Counter()


def notes_of(parts):
    """The footnotes by the index of their paragraph. It serves as their number."""
    return {index: part.note for index, part in enumerate(parts, 1) if isinstance(part, Paragraph) and part.note}


def lines_of(items, indent=""):
    for marker, (text, below) in zip(LISTS[items.style][0], items.items, strict=False):
        yield f"{indent}{marker} {text}"
        yield from lines_of(below, indent + "    ") if below else ()


def as_text(parts):
    def write(index, part):
        match part:
            case Heading(_, text) | Paragraph(text, None):
                return text
            case Paragraph(text, _):
                return f"{text}[{index}]"
            case Quotation(paragraphs):
                return "“" + "\n\n".join(paragraphs) + "”"
            case Table(rows):
                return "\n".join(map("\t".join, rows))
        return "\n".join(lines_of(part))

    notes = [f"[{index}] {note}" for index, note in notes_of(parts).items()]
    return "\n\n".join([*(write(*each) for each in enumerate(parts, 1)), *notes]).encode()


def as_markdown(parts):
    def write(index, part):
        match part:
            case Heading(level, text):
                return f"{'#' * level} {text}"
            case Paragraph(text, note):
                return f"{text}[^{index}]" if note else text
            case Quotation(paragraphs):
                return "> " + "\n>\n> ".join(paragraphs)
            case Table([header, *rows]):
                return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])
        return "\n".join(lines_of(part))

    notes = [f"[^{index}]: {note}" for index, note in notes_of(parts).items()]
    return "\n\n".join([*(write(*each) for each in enumerate(parts, 1)), *notes]).encode()


def as_html(parts):
    def each(tag, contents):
        return "".join(f"<{tag}>{content}</{tag.split()[0]}>" for content in contents)

    def write(index, part):
        match part:
            case Heading(level, text):
                return each(f"h{level}", [text])
            case Paragraph(text, note):
                return each("p", [f"{text}<a href=#n{index} role=doc-noteref>{index}</a>" if note else text])
            case Quotation(paragraphs):
                return each("blockquote", [each("p", paragraphs)])
            case Table(rows):
                return each("table", [each("tr", (each("td", row) for row in rows))])
            case Items(style, items):
                return each(LISTS[style][1], [each("li", (text + write(index, below) for text, below in items))])
        return ""

    notes = "".join(each(f"aside id=n{index}", [f"{index} {note}"]) for index, note in notes_of(parts).items())
    return f"<!DOCTYPE html><body>{''.join(write(*one) for one in enumerate(parts, 1))}{notes}</body>".encode()


def as_docx(parts):
    def each(tag, contents):
        return "".join(f"<w:{tag}>{content}</w:{tag}>" for content in contents)

    def setting(name, value):
        return f'<w:{name} w:val="{value}"/>'

    def new_list(style, depth):
        """Defines a list that starts at 1, and returns the properties of its items."""
        number, (_, _, form, pattern) = len(lists) + 1, LISTS[style]
        level = setting("start", 1) + setting("numFmt", form) + setting("lvlText", pattern.format(depth + 1))
        lists.append(
            f'<w:abstractNum w:abstractNumId="{number}"><w:lvl w:ilvl="{depth}">{level}</w:lvl></w:abstractNum>'
            f'<w:num w:numId="{number}">{setting("abstractNumId", number)}</w:num>'
        )
        return each("numPr", [setting("ilvl", depth) + setting("numId", number)])

    def write(index, part, depth=0):
        match part:
            case Heading(level, text):
                return paragraph(text, setting("outlineLvl", level - 1))
            case Paragraph(text, note):
                return paragraph(run(text) + (f'<w:r><w:footnoteReference w:id="{index}"/></w:r>' if note else ""))
            case Quotation(paragraphs):
                return "".join(paragraph(text, '<w:ind w:left="720"/>') for text in paragraphs)
            case Table(rows):
                return each("tbl", [each("tr", (each("tc", map(paragraph, row)) for row in rows))])
            case Items(style, items):
                properties = new_list(style, depth)
                return "".join(paragraph(text, properties) + write(index, below, depth + 1) for text, below in items)
        return ""

    lists = []
    body = "".join(write(*one) for one in enumerate(parts, 1))
    notes = (f'<w:footnote w:id="{index}">{paragraph(note)}</w:footnote>' for index, note in notes_of(parts).items())
    return docx(body, numbering="".join(lists), footnotes="".join(notes))


FORMATS = {"text": as_text, "markdown": as_markdown, "html": as_html, "docx": as_docx}
