"""`docs/findings.md` for the browser."""

import re
from functools import cache
from importlib.resources import files
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

_ADDRESS = "#/rules/findings/"


@cache
def findings_html() -> str:
    """A wheel carries a copy of the file, and a checkout has it among the docs."""
    packed = files("bygones") / "findings.md"
    source = packed if packed.is_file() else Path(__file__).parents[4] / "docs" / "findings.md"
    return as_html(source.read_text("utf-8"))


def as_html(markdown: str) -> str:
    reader = MarkdownIt("js-default")  # with tables, and with any HTML as text
    tokens = reader.parse(markdown)
    for n, token in enumerate(tokens):
        token.attrs.pop("style", None)  # the page's security policy forbids it
        if token.type == "heading_open":
            words = re.sub(r"[^\w -]", "", tokens[n + 1].content.lower())
            token.attrs["id"] = words.replace(" ", "-")
        _relink(token.children or [])
    return str(reader.renderer.render(tokens, reader.options, {}))


def _relink(tokens: list[Token]) -> None:
    """The server has no other page of the docs, so a link to one becomes plain text."""
    href = ""
    for token in tokens:
        if token.type == "link_open":
            href = str(token.attrs["href"])
            if href.startswith("#"):
                token.attrs["href"] = _ADDRESS + href[1:]
        if token.type in ("link_open", "link_close"):
            token.hidden = not href.startswith(("#", "https://"))
