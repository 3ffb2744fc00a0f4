"""Rewrites a training document as other traditions number it, and as copying damages it."""

import re
import textwrap
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random
from typing import Any

from lexspan.text.markers import marker_at
from lexspan.text.numerals import spelt

GROUPS = ("annex", "book", "part", "title", "subtitle", "chapter", "subchapter", "subsection")
# In a form, {1}, {a}, {A}, {i} and {I} stand for the series, and {.} for a decimal number that extends its parent's.
GROUP_FORMS = (
    ("PART {1}", "Division {1}", "Subpart {A}"),
    ("DIVISION {A}", "TITLE {I}", "Subtitle {A}", "CHAPTER {1}", "Subchapter {I}", "Part {1}", "Subpart {A}"),
    ("Buch {1}", "Teil {1}", "Abschnitt {1}", "Titel {1}", "Untertitel {1}", "Kapitel {1}"),
    ("{1}. Teil", "{1}. Titel", "{1}. Kapitel", "{1}. Abschnitt", "{1}. Unterabschnitt"),
    ("PARTE {I}", "LIVRO {I}", "TÍTULO {I}", "CAPÍTULO {I}", "SECÇÃO {I}", "Subsecção {I}"),
    ("Partie {1}", "Livre {I}", "Titre {I}", "Chapitre {I}", "Section {1}", "Sous-section {1}", "Paragraphe {1}"),
    ("Book {1}", "Part {I}", "Title {I}", "Chapter {I}", "Section {1}", "Subsection {1}"),
    ("Teil {1}", "{A}.", "{I}.", "{1}."),
)
JUDGMENT_FORMS = (("{I}.", "{A}.", "({i})"), ("{A}.", "{I}.", "{a})"), ("{I}.", "{A}.", "({a})"), ("{I}", "{A}"))
CAPTIONS = (" Term and Termination. ", " PAYMENT TERMS ", " NOTICES. ", " Governing Law: ", "")
PARAGRAPH_FORMS = ("{1}.", "{1}.", "[{1}]", "{1}")
HEADINGS = (
    "General provisions",
    "FINAL PROVISIONS",
    "Duties of the Parties",
    "Scope, terms and the powers of the court",
)
RUNNING_FORMS = (
    "Article {1}",
    "Art. {1}",
    "Art. {1}.",
    "Artículo {1}.-",
    "§ {1}",
    "§ {1}.",
    "Section {1}.",
    "{1}.",
    "{1}",
)
CONTRACT_FORMS = (
    ("ARTICLE {I}", "Section {.}"),
    ("ARTICLE {1}", "{.}", "{.}"),
    ("Article {I}.", "{.}"),
    ("SECTION {1}.", "{.}"),
    ("{1}.", "{.}", "{.}", "{.}"),
    ("{1}.", "{.}."),
    ("{1}.", "{.}"),
    ("{1}", "{.}", "{.}"),
    ("{1}.",),
    ("{I}.", "{A}.", "{1}."),
    ("{A}.", "{I}.", "{1}."),
    ("ARTICLE {I}", "Section {1}."),
    ("Clause {1}",),
)
ITEM_FORMS = (
    ("({a})", "({i})", "({A})", "({1})", "({I})"),
    ("({a})", "({1})", "({i})", "({A})", "({I})"),
    ("({1})", "({a})", "({i})", "({A})", "({I})"),
    ("{a}.", "{i}.", "({1})", "({a})"),
    ("{A}.", "({1})", "({a})", "({i})"),
    ("{1}.", "{a})", "{i})", "({1})"),
    ("{1}", "{a}.", "{1}.", "{i})"),
    ("{I}.", "{1}°", "{a})", "{i})"),
    ("§ {1}.", "{1}°", "{a})", "{i})"),
    ("{1} -", "{a})", "{i})", "{1})"),
    ("{a})", "{aa})", "({1})", "({a})"),
)
PAGE_BREAKS = (
    "\n\n{}\n\n",
    "\n{}\n",
    " {}\n\nSource: ACME INC., 8-K, 5/20/2014\n\n\n",
    "\n\n- {} -\n\n",
    "\nPage {} of 90\n",
)
STRAY_LINES = (
    "{} Main Street",
    "{} May 2019",
    "{}. März 2020",
    "{}.5 %",
    "Section {} of the Act applies.",
    "J. Smith",
    "v.",
    "Smith v. Jones, {} F. Supp. 12 (1990). See H. Res. 4. The court agreed.",
    "By: Mark A. Smith Title: Director",
    "Suite {}. New York",
    "{} U.S.C. 101.",
)


@dataclass(eq=False)
class Line:
    """A line, or the part of one that a unit opens."""

    number: str  # nothing unless it opens a unit
    text: str  # with the white space after it
    parent: "Line | None" = None
    is_known: bool = True  # whether its publisher marked up the units in that text


def lines_of(record: dict[str, Any]) -> list[Line]:
    text, units = record["text"] + "\n", record["units"]
    numbered = {text.find(unit["number"], unit["start"]): index for index, unit in enumerate(units) if unit["number"]}
    unknown = [range(own["start"], own["end"]) for own in record["regions"] if own["kind"] in ("table", "unmarked")]
    lines: list[Line] = []
    by_unit: dict[int, Line] = {}
    for start, end in pairwise(sorted({0, *numbered, *(line.end() for line in re.finditer("\n", text))})):
        line = Line("", text[start:end], None, not any(end - 2 in region for region in unknown))
        if start in numbered and not any(start in region for region in unknown):
            unit = units[numbered[start]]
            parent = unit["parent"]
            while parent is not None and parent not in by_unit:
                parent = units[parent]["parent"]
            number = unit["number"]
            line = by_unit[numbered[start]] = Line(number, line.text[len(number) :], by_unit.get(parent), line.is_known)
        lines.append(line)
    return lines


def copy_of(lines: list[Line]) -> list[Line]:
    copies = {line: replace(line) for line in lines}
    for copy in copies.values():
        copy.parent = copy.parent and copies[copy.parent]
    return list(copies.values())


def renumbered(lines: list[Line], random: Random) -> list[Line]:
    """As a contract, as a statute of another tradition, or as a judgment whose paragraphs run on under headings."""
    lines = without_groups(lines)
    genre = random.choice(("contract",) * 4 + ("statute",) * 5 + ("judgment",))
    groups: tuple[str, ...] = ()
    if genre == "contract":
        upper = random.choice(CONTRACT_FORMS)
    elif genre == "statute":
        upper = (random.choice(RUNNING_FORMS),)
        groups = tuple(form for form in random.choice(GROUP_FORMS) if random.random() < 0.5)
        groups = tuple(form for form in groups if not (form.startswith(("Section", "Subs")) and "Art" not in upper[0]))
        groups = tuple(form for form in groups if not ("Section" in upper[0] and re.search("schnitt|SEC", form)))
    else:
        upper, groups = (random.choice(PARAGRAPH_FORMS),), random.choice(JUDGMENT_FORMS)[: random.randint(1, 3)]
    items = [form for form in random.choice(ITEM_FORMS) if form not in upper + groups]
    forms = [*upper, *(form for form in items if "§" not in form or upper[0].startswith("Art"))]
    caption = random.choice(CAPTIONS) if genre == "contract" else ""
    is_excerpt = genre == "statute" and random.random() < 0.3
    counts: Counter[Line | None] = Counter({None: random.randint(1, 200) if is_excerpt else 0})
    decimals: dict[Line | None, list[int]] = {None: []}
    for line in (line for line in lines if line.number):
        counts[line.parent] += 1
        decimals[line] = [*decimals[line.parent], counts[line.parent]]
        depth = len(decimals[line]) - 1
        line.number = written(forms[depth], decimals[line]) if depth < len(forms) else ""
        line.text = re.sub(r"\A(?: ?[:–—-] ?|\Z)", " ", line.text)
        if depth == 0 and caption and line.text.strip():  # in place of its own heading, if it has one
            line.text = caption + line.text.lstrip(" ") if len(line.text) > 80 else caption.rstrip() + "\n"
        elif depth == 0 and line.text[0] == "\n" and line.number.isdigit():
            line.text = " "
    if genre == "contract" and random.random() < 0.5:
        lines = recitals(random) + lines
    return grouped(lines, groups, random.randint(1, 9) if is_excerpt else 0, random) if groups else lines


def without_groups(lines: list[Line]) -> list[Line]:
    """Only the articles are left, with what is in them."""
    groups = {line for line in lines if division_of(line) in GROUPS}
    for line in lines:
        if division_of(line) in ("article", "§") and line.parent and division_of(line.parent) != "article":
            groups.add(line.parent)
    groups |= {line.parent for line in groups if line.parent}
    for line in lines:
        line.parent = None if line.parent in groups else line.parent
    return [line for line in lines if line not in groups]


def grouped(lines: list[Line], forms: tuple[str, ...], skipped: int, random: Random) -> list[Line]:
    """With groups of random sizes over the articles. Not each group has groups within it."""
    gap = random.choice(("\n", " ", " – ", ": ")) if forms[0][-1] == "}" else " "
    chance, counts = random.choice((0.1, 0.3, 0.5)), [skipped] + [0] * len(forms)
    open_groups: list[Line] = []
    result: list[Line] = []
    for line in lines:
        if line.number and not line.parent:
            if random.random() < (chance if open_groups else 0.8):
                depth = random.randint(0, min(len(open_groups), len(forms) - 1))
                del open_groups[depth:]
                while len(open_groups) < len(forms) and (len(open_groups) == depth or random.random() < 0.7):
                    level = len(open_groups)
                    counts[level : level + 2] = counts[level] + 1, 0
                    number = written(forms[level], [counts[level]])
                    text = "\n" if number.isalpha() else f"{gap}{random.choice(HEADINGS)}\n"
                    open_groups.append(Line(number, text, open_groups[-1] if open_groups else None))
                    result.append(open_groups[-1])
            line.parent = open_groups[-1] if open_groups else None
        result.append(line)
    return result


def division_of(line: Line) -> str:
    marker = marker_at(line.number)
    return marker.division if marker else ""


def written(form: str, counts: list[int]) -> str:
    """`counts` has the unit's place among its siblings, after those of its ancestors."""
    count = counts[-1]
    form = form.replace("{.}", ".".join(map(str, counts))).replace("{aa}", 2 * spelt((count - 1) % 26 + 1, "a"))
    return re.sub(r"\{(.)\}", lambda series: spelt(count, series[1]), form)


def annexed(lines: list[Line], others: list[list[Line]], random: Random) -> list[Line]:
    """With other documents after it, each under the title of an annex or under a title with no number."""
    form = random.choice(("EXHIBIT {A}", "Schedule {1}", "ANNEX {I}", "Anlage {1}", "Appendix {A}", "SCHEDULE", ""))
    for count, other in enumerate(others, 1):
        title = Line(written(form, [count]), random.choice(("\n", "\nTerms\n", " – Terms\n")) if form else "TERMS\n")
        title.text += f"Section {random.randint(1, 9)}\n" if form[:3].lower() == "sch" else ""  # which brings it in
        for line in other:
            line.parent = line.parent or title
        lines = [*lines, title, *other]
    return lines


def recitals(random: Random) -> list[Line]:
    """The lists of parties and recitals that open a contract."""
    form = random.choice(("{A}.", "({A})", "({1})", "{1}."))
    lines = [Line("", "The parties to this agreement are named above.\nRECITALS\n")]
    for count in range(1, random.randint(3, 8)):
        lines.append(
            Line(written(form, [count]), " The Company makes and sells goods, and the Buyer wishes to buy them.\n")
        )
    lines[-1].text = lines[-1].text.rstrip() + random.choice(" \n\n")
    return [*lines, Line("", random.choice(("Now the parties agree as follows:\n", "AGREEMENT\n", "They agree.\n")))]


def damage(lines: list[Line], random: Random) -> list[Line]:
    """Some numbers are lost, and some lines open with numbers that are no markers."""
    damaged = []
    for line in lines:
        if random.random() < (0.005 if division_of(line) or not line.parent else 0.03):
            line.number = ""
        damaged.append(line)
        if line.text.endswith(".\n") and random.random() < 0.02:
            damaged.append(Line("", random.choice(STRAY_LINES).format(random.randint(1, 30)) + "\n"))
    return damaged


def quote(lines: list[Line], quoted: list[Line], random: Random) -> list[Line]:
    """With part of another document quoted after a unit. The closing mark is missing."""
    places = [index for index, line in enumerate(lines) if line.number and line.text.endswith(".\n")]
    texts = [line.number + line.text for line in quoted if line.number][: random.randint(2, 9)]
    if not (places and texts):
        return lines
    place = random.choice(places)
    lines[place].text = lines[place].text[:-2] + ":\n"
    return [*lines[: place + 1], Line("", "“" + "".join(texts).rstrip() + "\n"), *lines[place + 1 :]]


def run_together(lines: list[Line], random: Random) -> None:
    """As text taken from a filing's markup, where a space stands for most breaks between paragraphs."""
    share, gap = random.choice((0.3, 0.8, 0.95)), random.choice((" ", " ", " ", "   "))
    for line in lines:
        if line.text.endswith("\n"):
            line.text = line.text[:-1] + (gap if random.random() < share else "\n\n")


def wrap(lines: list[Line], random: Random) -> None:
    """With a ragged edge, as a proportional font gives."""
    width, raggedness = random.randint(55, 110), random.choice((0, 0, 6))
    for line in lines:
        if len(line.number + line.text) > width:
            own_width, gap = width - random.randint(0, raggedness), line.text[len(line.text.rstrip()) :]
            rows = textwrap.wrap(line.number + line.text, own_width, break_long_words=False, break_on_hyphens=False)
            line.text = "\n".join(rows)[len(line.number) :] + gap


def paginate(lines: list[Line], random: Random) -> None:
    page_break, page, filled = random.choice(PAGE_BREAKS), 1, 0
    for line in lines:
        filled += len(line.text)
        if filled > 2500:
            at = random.choice(
                [space.start() for space in re.finditer(r"\n|(?<=\w{3}) ", line.text)] or [len(line.text)]
            )
            line.text = line.text[:at] + page_break.format(page) + line.text[at + 1 :]
            page, filled = page + 1, 0


def variant(lines: list[Line], short_documents: list[list[Line]], random: Random) -> list[Line]:
    lines = copy_of(lines)
    if random.random() < 0.6:
        lines = renumbered(lines, random)
    if random.random() < 0.25:
        others = [renumbered(copy_of(other), random) for other in random.sample(short_documents, random.randint(1, 2))]
        lines = annexed(lines, others, random)
    if random.random() < 0.4:
        lines = damage(lines, random)
    if random.random() < 0.3:
        lines = quote(lines, random.choice(short_documents), random)
    layout = random.random()
    if layout < 0.3:
        run_together(lines, random)
    else:
        if random.random() < 0.35:
            for line in lines:
                line.text = line.text.replace("\n", "\n\n")
        if layout < 0.75:
            wrap(lines, random)
    if random.random() < 0.5:
        paginate(lines, random)
    return lines
