"""The frame of a report, and the parts that views share. Every function escapes the text that it is given."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from functools import cache
from hashlib import sha256
from html import escape
from pathlib import Path

STYLE = Path(__file__).with_name("report.css")
POLICY = "default-src 'none'; style-src 'unsafe-inline'"  # a report asks for nothing
CLOSING = "</main>\n</body>\n</html>\n"


@cache
def style() -> str:
    return f"<style>\n{STYLE.read_text(encoding='utf-8')}</style>"


def opening(title: str, script: str = "") -> str:
    """The report may run no script but this one."""
    policy = POLICY + (
        f"; script-src 'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'" if script else ""
    )
    return (
        '<!doctype html>\n<html lang="en" class="lexspan-page">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        f"<title>{escape(title)}</title>\n{style()}\n</head>\n<body>\n"
        f'<main class="lexspan">\n<h1>{escape(title)}</h1>\n'
    )


def report(title: str, sections: Iterable[str]) -> str:
    return opening(title) + "".join(sections) + CLOSING


def notebook_cell(html: str) -> str:
    """The classes keep a notebook from reading the text between two dollar signs as a formula."""
    return f'{style()}<div class="lexspan tex2jax_ignore mathjax_ignore">{html}</div>'


def section(heading: str, html: str) -> str:
    return f"<section>\n<h2>{escape(heading)}</h2>\n{html}\n</section>\n"


def note(text: str) -> str:
    return f'<p class="note">{escape(text)}</p>'


def warnings(messages: Iterable[str]) -> str:
    return "".join(f'<p class="warning" role="note"><b>Warning:</b> {escape(text)}</p>' for text in messages)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Of figures, with a name in each row's first cell."""
    head = "".join(f'<th scope="col">{escape(title)}</th>' for title in header)
    body = "".join(
        f'<tr><th scope="row">{escape(str(name))}</th>{"".join(f"<td>{escape(str(x))}</td>" for x in cells)}</tr>\n'
        for name, *cells in rows
    )
    return f'<div class="wide" tabindex="0"><table><thead><tr>{head}</tr></thead><tbody>\n{body}</tbody></table></div>'


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
