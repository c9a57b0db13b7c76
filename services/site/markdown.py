"""Reads an operator's Markdown file into a tree of elements, which a page draws without HTML."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from msgspec import json

from domain.names import is_name

MAX_BYTES = 100_000
MAX_TITLE_LENGTH = 60

# Text, or an element: its tag, its attributes, then its children.
Node: TypeAlias = "str | list[Node | dict[str, str]]"

_LINK = re.compile(r"https?://[^/]|mailto:.|tel:.|/(?!/)", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"\A\s*---\n(\w+:.*\n)(.*\n)*?---\n")  # which note-taking apps add
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_NOT_TEXT = (b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0", b"{\\rtf")


class BadPage(Exception):
    """The message says what to change in the file."""


class Document(NamedTuple):
    title: str
    markdown: str
    content: str  # all that follows the title, as a list of nodes in JSON


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        """Its own check leaves a bad link in the text. Ours says which line to mend."""
        return True


_PARSER = _Parser("commonmark", {"html": False}).enable(["table", "strikethrough"])


def read_document(file: bytes) -> Document:
    markdown = _text_of(file)
    # As many empty lines, so that an error's line number stays true.
    body = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), markdown)
    blocks = SyntaxTreeNode(_PARSER.parse(body)).children
    if not blocks or blocks[0].type != "heading":
        raise BadPage(
            "It must begin with its title, such as `# Legal notice`, with a space after the #."
        )
    title = " ".join(_plain_text(blocks[0]).split())
    if not is_name(title, MAX_TITLE_LENGTH):
        raise BadPage(f"Its title must have 1 to {MAX_TITLE_LENGTH} printable characters.")
    nodes = [node for block in blocks[1:] for node in _nodes(block, line=1)]
    if not nodes:
        raise BadPage("It has nothing under its title.")
    return Document(title, markdown, json.encode(nodes).decode())


def _text_of(file: bytes) -> str:
    if len(file) > MAX_BYTES:
        raise BadPage(f"It is over {MAX_BYTES // 1000} KB. Split it into several pages.")
    if file.startswith(_NOT_TEXT):
        raise BadPage("It is a PDF or a word processor's file. Save it as plain text, in UTF-8.")
    try:
        text = file.decode("utf-16" if file[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = file.count(b"\n", 0, error.start) + 1
        raise BadPage(f"Line {line} is not in UTF-8. Save the file as UTF-8.") from None
    if _CONTROL.search(text):
        raise BadPage("It is not plain text. Save it as plain text, in UTF-8.")
    return re.sub(r"\r*\n|\r", "\n", text).rstrip("\x1a")


def _plain_text(node: SyntaxTreeNode) -> str:
    leaves = (each for each in node.walk() if not each.children and each.token)
    return "".join(" " if each.type == "softbreak" else each.content for each in leaves)


def _nodes(node: SyntaxTreeNode, line: int) -> Iterator[Node]:
    """`line` is where the block around it begins."""
    line = node.map[0] + 1 if node.map else line
    children = [each for child in node.children for each in _nodes(child, line)]
    match node.type:
        case "text":
            yield from filter(None, [node.content])
        case "softbreak":
            yield " "
        case "code_inline":
            yield ["code", {}, node.content]
        case "fence" | "code_block":
            yield ["pre", {}, node.content]
        case "image":
            raise BadPage(f"The paragraph at line {line} has a picture. A page holds only text.")
        case "link":
            yield ["a", {"href": _checked(str(node.attrs["href"]), line)}, *children]
        case "heading":  # the title is the page's only h1
            yield ["h2" if node.tag == "h1" else node.tag, {}, *children]
        case "ordered_list":
            yield ["ol", {"start": str(node.attrs.get("start", 1))}, *children]
        case _ if node.type == "inline" or node.hidden:
            yield from children
        case _:
            yield [node.tag, {}, *children]


def _checked(address: str, line: int) -> str:
    if not _LINK.match(address):
        raise BadPage(
            f"The paragraph at line {line} links to `{address[:60]}`. A link must begin with"
            " https://, http://, mailto:, tel: or, on this site, one /."
        )
    return address
