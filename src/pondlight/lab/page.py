"""The parts of a page that needs nothing else, such as a report or a worksheet."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from pondlight.core.messages import _, language


def page(title: str, under_title: str, sections: Iterable[str]) -> str:
    name = _("Pondlight ecology lab")
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    return (
        f'<!doctype html>\n<html lang="{language()}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{style}</style>"
        f"<header><div>{escape(name)}<h1>{escape(title)}</h1>"
        f"{escape(under_title)}</div></header><main>{''.join(sections)}</main></html>\n"
    )


def heading(text: str) -> str:
    return f"<h2>{escape(text)}</h2>"


def paragraph(text: str, kind: str = "") -> str:
    return f'<p class="{kind}">{escape(text)}</p>'


def figure(svg: str, caption: str) -> str:
    return f"<figure>{svg}</figure>{paragraph(caption, 'caption')}"


def folded(summary: str, parts: Iterable[str]) -> str:
    return f"<details><summary>{escape(summary)}</summary>{''.join(parts)}</details>"


def table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    lines = [("th", headings), *(("td", row) for row in rows)]
    body = "".join(
        f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"
        for tag, cells in lines
    )
    return f'<div class="wide"><table>{body}</table></div>'
