"""Turns a lesson's Markdown into HTML: for the served pages, and as whole pages to print."""

import re
from base64 import b64encode
from html import escape
from importlib.resources import files
from pathlib import Path

from markdown_it import MarkdownIt
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from pondlight.classroom.lesson import BUILT_IN, Lesson
from pondlight.classroom.simple.colour_names import NAMED, own_names
from pondlight.core.messages import N_all, _, in_every_language, language
from pondlight.core.translated_files import translated_markdown

# not translated: it marks a page as ours
START = "<!doctype html><!-- Written by Pondlight, which writes it again each time. -->"
STYLES = Path(__file__).parent / "server/static/lesson.css", BUILT_IN / "page.css"
FONT = files("fontpkg_nunito") / "files" / "Nunito[wght].ttf"
PARTS = N_all("Use", "Modify", "Create")  # the headings that have a colour of their own


def pupil_page(lesson: Lesson) -> str:
    """For printing."""
    picture = lesson.folder / "picture.jpg"
    banner = ""
    if picture.exists():
        data = b64encode(picture.read_bytes()).decode()
        words = escape(_("The tank at the end of this lesson"))
        banner = f'<img alt="{words}" src="data:image/jpeg;base64,{data}">'
    idea = lesson.translated(lesson.idea).capitalize()
    return _page(lesson, idea, banner, pupil_sections(lesson, _goals(lesson)))


def teacher_page(lesson: Lesson) -> str:
    return _page(lesson, _("Teacher's notes"), "", teacher_sections(lesson))


def pupil_sections(lesson: Lesson, after_opening: str = "") -> str:
    swatches = "".join(
        f'<span class="swatch"><i style="background:#{code}"></i>{name}</span>'
        for name, code in zip(own_names(), NAMED.values(), strict=True)
    )
    opening, *rest = _sections(lesson.translated_file("page.md").replace("[colours]", swatches))
    return _boxed([opening + after_opening, *rest])


def teacher_sections(lesson: Lesson) -> str:
    before = translated_markdown((BUILT_IN / "teaching.md").read_text(encoding="utf-8"))
    opening, *rest = _sections(lesson.translated_file("notes.md"))
    heading = _("A solution")
    solution = f"## {heading}\n\n```python\n{lesson.translated_file('solution.py')}\n```"
    return _boxed([opening + _goals(lesson), *_sections(before), *rest, *_sections(solution)])


def _sections(markdown: str) -> list[str]:
    def colour(code: str, *_: str) -> str:
        return str(highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)))

    html = MarkdownIt("commonmark", {"highlight": colour}).enable("table").render(markdown)
    return [part for part in re.split("(?=<h2>)", html) if part.strip()] or [""]


def _goals(lesson: Lesson) -> str:
    box = '<li><label><input type="checkbox">{}</label></li>'
    items = "".join(box.format(escape(goal)) for goal in lesson.goal_words)
    heading = escape(_("The goals"))
    return items and f'<p><strong>{heading}</strong></p><ul class="goals">{items}</ul>'


def _boxed(sections: list[str]) -> str:
    def boxed(section: str) -> str:
        first_word = re.match(r"<h2>(\w+)", section)
        part = next(
            (it for it in PARTS if first_word and first_word[1] in in_every_language(it)), ""
        )
        return f'<section class="{part.lower()}">{section}</section>'

    return "".join(map(boxed, filter(None, sections)))


def _page(lesson: Lesson, kicker: str, banner: str, sections: str) -> str:
    style = "".join(it.read_text(encoding="utf-8") for it in STYLES)
    font, title = b64encode(FONT.read_bytes()).decode(), escape(lesson.heading)
    # not translated
    return f"""{START}
<html lang="{language()}"><head><meta charset="utf-8"><title>{title}</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>{style}
@font-face {{ font-family: Nunito; font-weight: 200 1000; src: url(data:font/ttf;base64,{font}); }}
</style></head><body>
<header><div><p>{escape(kicker)}</p><h1>{title}</h1>{banner}</div></header>
<main class="lesson">{sections}</main></body></html>
"""
