"""The text of Word's equations and SmartArt."""

from collections import defaultdict
from collections.abc import Iterator

from lexspan.readers.docx.elements import Element, child, is_on, properties_in, tag_of, value, whole
from lexspan.readers.docx.package import Link, Package
from lexspan.readers.docx.styles import is_seen
from lexspan.readers.equations import fraction, grouped, in_a_row, root, scripted
from lexspan.readers.flow import walk
from lexspan.text.warnings import DocumentWarning

BUILT_UP = ("f", "sSub", "sSup", "sSubSup", "rad", "nary", "func", "oMath")


def equation_text(equation: Element) -> str:
    texts: dict[Element, str] = {}

    def visit(element: Element) -> Iterator[Element]:
        yield from element
        texts[element] = part_text(element, [(tag_of(own), texts.pop(own)) for own in element])

    walk(equation, visit)
    return texts[equation]


def part_text(element: Element, parts: list[tuple[str, str]]) -> str:
    """`parts` has the tag and text of each child."""
    tag, named = tag_of(element), defaultdict(str, parts)
    rows = [text for own, text in parts if own in ("e", "mr")]
    settings = child(element, f"{tag}Pr")

    def setting(name: str, otherwise: str) -> str:
        found = value(settings, name)
        return otherwise if found is None else found

    match tag:
        case "t":
            return str(element.text or "")
        case "del" | "moveFrom":
            return ""
        case "r" if not all(is_seen(properties_in(own)) for own in element):
            return ""
        case "phant" if child(settings, "show") is not None and not is_on(child(settings, "show")):
            return ""
        case "f" if setting("type", "bar") == "noBar":
            return f"{named['num']}; {named['den']}"
        case "f":
            return fraction(named["num"], named["den"])
        case "sSub" | "sSup" | "sSubSup":
            return scripted(grouped(named["e"]), named["sub"], named["sup"])
        case "sPre":
            return f"{scripted('', named['sub'], named['sup'])} {named['e']}"
        case "limLow":
            return scripted(named["e"], below=named["lim"])
        case "limUpp":
            return scripted(named["e"], above=named["lim"])
        case "rad":
            return root(named["e"], named["deg"])
        case "nary":
            return f"{scripted(setting('chr', '∫'), named['sub'], named['sup'])} {named['e']}"
        case "d":
            return setting("begChr", "(") + setting("sepChr", "|").join(rows) + setting("endChr", ")")
        case "func":
            return in_a_row([(named["fName"], True), (named["e"], True)])
        case "acc":
            return named["e"] + setting("chr", "\u0302")
        case "mr":
            return ", ".join(rows)
        case "m" | "eqArr":
            return "; ".join(rows)
    return in_a_row([(text, own in BUILT_UP) for own, text in parts])


class Diagrams:
    def __init__(self, package: Package, links: list[Link], warnings: list[DocumentWarning]) -> None:
        self._package, self._warnings = package, warnings
        self._paths = {link.id: link.path for link in links if link.kind == "diagramData"}
        self._unread = set(self._paths.values()) & package.paths  # once each, lest a small file give a huge text

    def lines_of(self, reference: Element) -> list[str]:
        path = next((self._paths.get(link) for name, link in reference.items() if name.endswith("}dm")), None)
        if path is None or path not in self._unread:
            self._warnings.append(DocumentWarning("it has a SmartArt diagram whose text is left out", "unread_part"))
            return []
        self._unread.remove(path)
        return diagram_lines(self._package.part(path))


def diagram_lines(data: Element) -> list[str]:
    """The paragraphs of its boxes: each box before those under it, in the order that its connections give."""
    points = {point.get("modelId"): point for point in data.iter("{*}pt")}
    below: defaultdict[str | None, list[str | None]] = defaultdict(list)
    for link in sorted(data.iter("{*}cxn"), key=lambda link: whole(link.get("srcOrd"), 0)):
        if link.get("type", "parOf") == "parOf":
            below[link.get("srcId")] += [link.get("parTransId"), link.get("destId"), link.get("sibTransId")]
    lines = []

    def visit(key: str | None) -> list[str | None] | None:
        if (point := points.pop(key, None)) is None:
            return None
        for paragraph in point.iterfind("{*}t/{*}p"):
            pieces = paragraph.iter("{*}t", "{*}br")
            lines.append("".join(piece.text or " " for piece in pieces))
        return below[key]

    for top in sorted(points, key=lambda key: points[key].get("type") != "doc"):
        walk(top, visit)
    return lines
