"""The ready questions, each with a worksheet and teacher's notes."""

from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

from pondlight.core.messages import N_, _
from pondlight.core.translated_files import translated_markdown
from pondlight.lab.page import page

WORKSHEETS = Path(__file__).parent / "worksheets"


class Investigation(NamedTuple):
    name: str
    question: str
    story: str
    a: str
    b: str
    measure: str
    changes: tuple[str, ...]  # those that a pupil may choose among, the usual one first

    def worksheet(self) -> str:
        return self._page(_("Worksheet"), "worksheet")

    def notes(self) -> str:
        return self._page(_("Teacher's notes"), "notes")

    def _page(self, kind: str, file: str) -> str:
        paths = WORKSHEETS / f"{self.name}-{file}.md", WORKSHEETS / f"every-{file}.md"
        text = "\n".join(translated_markdown(path.read_text(encoding="utf-8")) for path in paths)
        html = MarkdownIt("commonmark").enable("table").render(text)
        return page(_(self.question), kind, [html])


INVESTIGATIONS = {
    it.name: it
    for it in (
        Investigation(
            "no-bass",
            N_("Do bluegill grow bigger when the bass are gone?"),
            N_(
                "A farmer wants big bluegill in her pond. Bass eat them, so she plans to take "
                "the bass out."
            ),
            "Largemouth bass",  # not translated
            "Bluegill",  # not translated
            "length_b",
            ("no-hunters",),
        ),
        Investigation(
            "warm-sea",
            N_("What does a warmer sea do to cod?"),
            N_("Cod hunt anchovies in a cool sea. The sea is getting warmer."),
            "Atlantic cod",  # not translated
            "European anchovy",  # not translated
            "number_a",
            ("warmer-6", "warmer-4", "warmer-2"),
        ),
        Investigation(
            "less-plankton",
            N_("Does less plankton matter to walleye?"),
            N_(
                "Grown walleye eat perch, and never plankton. Mussels have arrived, and are "
                "eating the plankton."
            ),
            "Walleye",  # not translated
            "Yellow perch",  # not translated
            "number_a",
            ("plankton-quarter", "plankton-tenth", "plankton-half"),
        ),
    )
}
