"""Renders Markdown with no HTML of its author's, no images, and only links that run nothing."""

import re
from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

from accounts.mail.mime import escape

_LINK = re.compile(r"https?://|mailto:|[/#]", re.IGNORECASE)


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_LINK.match(url))


_PARSER = _Parser("commonmark", {"html": False}).enable("table").disable("image")


class Span(NamedTuple):
    """A run of text in one style."""

    text: str
    url: str | None = None
    bold: bool = False
    italic: bool = False


@lru_cache(maxsize=4)
def as_html(markdown: str) -> SafeString:
    """The body of a page, whose own title is the only first-level heading."""
    tokens = _PARSER.parse(markdown)
    for token in tokens:
        token.attrs.pop("style", None)  # A column's alignment, which the page's policy forbids.
        if token.tag == "h1":
            token.tag = "h2"
    return SafeString(_PARSER.renderer.render(tokens, _PARSER.options, {}))


@lru_cache(maxsize=4)
def as_spans(markdown: str) -> tuple[Span, ...]:
    """One line, for clients that build their own elements."""
    [line] = _PARSER.parseInline(" ".join(markdown.split()))
    spans, style = [], Span("")
    for token in line.children or []:
        opens = token.nesting > 0
        if token.tag == "a":
            style = style._replace(url=str(token.attrs["href"]) if opens else None)
        elif token.tag == "strong":
            style = style._replace(bold=opens)
        elif token.tag == "em":
            style = style._replace(italic=opens)
        elif token.content:
            spans.append(style._replace(text=escape(token.content)))
    return tuple(spans)
