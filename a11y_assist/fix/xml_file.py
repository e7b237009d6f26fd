"""Parses and edits a resource file by the byte offset of each tag, and follows Android's rules for a string's text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from xml.parsers import expat
from xml.sax.saxutils import escape

from a11y_assist.errors import BadInput
from a11y_assist.fix.patch import Edit, SourceFile
from a11y_assist.sources.files import StoredFile
from a11y_assist.storage import MAX_DUMP_BYTES

ANDROID = "http://schemas.android.com/apk/res/android"
APP = "http://schemas.android.com/apk/res-auto"
TOOLS = "http://schemas.android.com/tools"

_SPECIAL = re.compile(r"""[\\'"]|^[@?]""")
_NOT_XML = re.compile("[\ufffe\uffff]")
_QUOTING = re.compile(r'\\u([0-9a-fA-F]{4})|\\(.)|"')
_TAG_NAME = re.compile(rb"<[^\s/>]+")
_ATTRIBUTE = re.compile(rb"""(\s+)([^\s=/>]+)\s*=\s*("[^"]*"|'[^']*')""")
_EMPTY_TAG_END = re.compile(rb"\s*/>")
_INDENT = b"    "


@dataclass(eq=False)
class Tag:
    name: str
    attributes: dict[tuple[str, str], str]
    """By namespace and local name."""
    line: int
    start: int
    prefixes: dict[str, str]
    """By namespace."""
    parent: "Tag | None" = field(repr=False)
    children: list["Tag"] = field(default_factory=list, repr=False)
    text: str = ""
    """Its own, without its children's."""
    close: int = 0
    """Where its end tag starts."""

    def android(self, name: str) -> str | None:
        return self.attributes.get((ANDROID, name))

    @property
    def id(self) -> str:
        return id_name(self.android("id") or "")

    def ancestors(self) -> Iterator["Tag"]:
        tag = self.parent
        while tag:
            yield tag
            tag = tag.parent

    def walk(self) -> Iterator["Tag"]:
        """Yields itself, then its descendants."""
        pending = [self]
        while pending:
            yield (tag := pending.pop())
            pending += reversed(tag.children)


@dataclass(eq=False)
class XmlFile(SourceFile):
    encoding: str = "utf-8"
    tags: list[Tag] = field(default_factory=list, repr=False)

    def set_attribute(self, tag: Tag, name: str, value: str) -> Edit:
        """Sets an attribute such as `android:hint`, laid out like the tag's others."""
        attributes = list(self._attributes(tag))
        qualified, text = (part.encode(self.encoding) for part in (name, value))
        if not attributes:
            at = tag.start + len(f"<{tag.name}".encode(self.encoding))
            return Edit(at, at, b" " + qualified + b'="' + text + b'"')
        last = attributes[-1]
        quote = last[3][:1]
        quoted = quote + text.replace(quote, b"&quot;" if quote == b'"' else b"&apos;") + quote
        if present := next((match for match in attributes if match[2] == qualified), None):
            return Edit(*present.span(3), quoted)
        # Before the last attribute, so that the line which closes the tag stays as it is.
        at = last.start() if len(attributes) > 1 and b"\n" in last[1] else last.end()
        return Edit(at, at, self.gap_before(last.start(2)) + qualified + b"=" + quoted)

    def append(self, elements: Sequence[str]) -> Edit:
        """Adds elements at the end of the root, indented like its first child."""
        root, line_end = self.tags[0], self.line_end
        margin = self.margin(root.children[0].start) if root.children else None
        indent = _INDENT if margin is None else margin
        rows = b"".join(indent + element.encode(self.encoding, "xmlcharrefreplace") + line_end for element in elements)
        tag_end = max((match.end() for match in self._attributes(root)), default=root.start + len(f"<{root.name}"))
        if empty := _EMPTY_TAG_END.match(self.data, tag_end):
            return Edit(*empty.span(), b">" + line_end + rows + f"</{root.name}>".encode())
        margin = self.margin(root.close)
        at = root.close - len(margin or b"")
        return Edit(at, at, line_end + rows if margin is None else rows)

    def _attributes(self, tag: Tag) -> Iterator[re.Match[bytes]]:
        match = _TAG_NAME.match(self.data, tag.start)
        while match and (match := _ATTRIBUTE.match(self.data, match.end())):
            yield match


def id_name(reference: str) -> str:
    """Returns `back` for `@+id/back` or `com.shop:id/back`. The platform's ids keep their `android:`."""
    package, slash, name = reference.rpartition("id/")
    return f"android:{name}" if slash and package.lstrip("@+*") == "android:" else name


def read_xml(path: Path) -> XmlFile:
    return parse_xml(path, StoredFile(path).read(MAX_DUMP_BYTES))


def parse_xml(path: Path, data: bytes) -> XmlFile:
    file = XmlFile(path, data, editable=b"\0" not in data[:4])  # edits are made for neither UTF-16 nor UTF-32
    parser = expat.ParserCreate(namespace_separator=" ")
    open_tags: list[Tag] = []
    declared: dict[str, str] = {}

    def declare_xml(_version: str, encoding: str | None, _standalone: int) -> None:
        file.encoding = (encoding or file.encoding).lower()

    def declare_namespace(prefix: str | None, uri: str) -> None:
        if prefix:
            declared[uri] = prefix

    def start(name: str, attributes: dict[str, str]) -> None:
        parent = open_tags[-1] if open_tags else None
        inherited = parent.prefixes if parent else {}
        prefixes = inherited | declared if declared else inherited
        declared.clear()
        named = {key.rpartition(" ")[::2]: value for key, value in attributes.items()}
        tag = Tag(name, named, parser.CurrentLineNumber, parser.CurrentByteIndex, prefixes, parent)
        if parent:
            parent.children.append(tag)
        open_tags.append(tag)
        file.tags.append(tag)

    def end(_name: str) -> None:
        open_tags.pop().close = parser.CurrentByteIndex

    def text(part: str) -> None:
        open_tags[-1].text += part

    parser.buffer_text = True
    parser.XmlDeclHandler, parser.StartNamespaceDeclHandler = declare_xml, declare_namespace
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, text
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise BadInput(f"{path} is not well-formed XML ({error}).") from error
    return file


def string_element(name: str, label: str) -> str:
    body = escape(_SPECIAL.sub(r"\\\g<0>", _NOT_XML.sub("", label)))
    # Otherwise aapt2 and lint take a percent sign for a placeholder.
    unformatted = ' formatted="false"' if "%" in label else ""
    return f'<string name="{name}"{unformatted}>{body}</string>'


def unescaped(body: str) -> str:
    """Returns what a string's body, already free of XML's escapes, reads as."""

    def character(match: re.Match[str]) -> str:
        return chr(int(match[1], 16)) if match[1] else {"n": "\n", "t": "\t"}.get(match[2], match[2] or "")

    return _QUOTING.sub(character, " ".join(body.split()))
