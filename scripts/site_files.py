"""A MkDocs hook that lays the site out as the repository is, so that one link works in both."""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from pygments.formatters import HtmlFormatter

ROOT = Path(__file__).parents[1]
BESIDE_DOCS = ["README.md", "CHANGELOG.md", "CONTRIBUTING.md"]


class Example(File):
    """A Python file that the site shows as a page, since a browser would only download it."""

    def is_documentation_page(self) -> bool:
        return True


def on_files(files: Files, config: MkDocsConfig) -> Files:
    place = str(ROOT), config.site_dir, config.use_directory_urls
    theme = [file for file in files if file.src_dir != config.docs_dir]
    docs = [f"docs/{file.src_uri}" for file in files if file.src_dir == config.docs_dir]
    examples = [f"examples/{path.name}" for path in sorted(ROOT.glob("examples/*.py"))]
    pages = [File(name, *place) for name in BESIDE_DOCS + docs]
    colours = HtmlFormatter().get_style_defs(".codehilite")
    theme.append(File.generated(config, "code.css", content=colours))
    return Files([*theme, *pages, *(Example(name, *place) for name in examples)])


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    if isinstance(page.file, Example):
        return f"# {page.file.src_uri}\n\n```py\n{markdown}```\n"
    return markdown
