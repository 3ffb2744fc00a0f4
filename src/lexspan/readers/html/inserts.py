"""The text of what a page shows without holding it as text: form fields and MathML."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from lexspan.readers.equations import fraction, grouped, in_a_row, root, scripted
from lexspan.readers.flow import walk
from lexspan.readers.html.tree import text_in

NO_VALUE = ("hidden", "password", "submit", "reset", "button", "image", "file", "search")  # types of input
BUILT_UP = ("mfrac", "msub", "msup", "msubsup", "msqrt", "mroot")


def input_text(field: Element) -> str:
    kind = field.get("type", "").lower()
    if kind in ("checkbox", "radio"):
        return " ☐ " if field.get("checked") is None else " ☒ "
    return "" if kind in NO_VALUE else field.get("value", "")


def choice_text(select: Element) -> str:
    """A list with nothing chosen shows its first entry."""
    options = list(select.iter("option"))
    chosen = [option for option in options if option.get("selected") is not None]
    if select.get("multiple") is None:
        chosen = chosen[-1:] or [option for option in options if option.get("disabled") is None][:1]
    return ", ".join(option.get("label") or text_in(option) for option in chosen)


def equation_text(math: Element) -> str:
    texts: dict[Element, str] = {}

    def visit(element: Element) -> Iterator[Element]:
        yield from element
        texts[element] = part_text(element, [texts.pop(own) for own in element])

    walk(math, visit)
    return texts[math]


def part_text(element: Element, parts: list[str]) -> str:
    row = in_a_row([(text, own.tag in BUILT_UP) for own, text in zip(element, parts, strict=True)])
    match element.tag, parts:
        case "annotation" | "annotation-xml" | "mphantom", _:
            return ""
        case "mfrac", [above, below]:
            return fraction(above, below)
        case "msup" | "mover", [base, above]:
            return scripted(grouped(base), above=above)
        case "msub" | "munder", [base, below]:
            return scripted(base, below)
        case "msubsup" | "munderover", [base, below, above]:
            return scripted(base, below, above)
        case "msqrt", _:
            return root(row)
        case "mroot", [radicand, degree]:
            return root(radicand, degree)
        case "mfenced", _:
            return element.get("open", "(") + ",".join(parts) + element.get("close", ")")
        case "mtr", _:
            return ", ".join(parts)
        case "mtable", _:
            return "; ".join(parts)
    return (element.text or "").strip() + row


INSERTS = {"input": input_text, "select": choice_text, "math": equation_text}
