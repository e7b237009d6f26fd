"""Parses a resource file with the byte offset of each tag, and follows Android's rules for a string's text."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from xml.parsers import expat
from xml.sax.saxutils import escape

from a11y_assist.errors import BadInput
from a11y_assist.sources.files import StoredFile
from a11y_assist.storage import MAX_DUMP_BYTES

ANDROID = "http://schemas.android.com/apk/res/android"
TOOLS = "http://schemas.android.com/tools"

_SPECIAL = re.compile(r"""[\\'"]|^[@?]""")
_NOT_XML = re.compile("[\ufffe\uffff]")
_QUOTING = re.compile(r'\\u([0-9a-fA-F]{4})|\\(.)|"')
_NAME_LENGTH = 40


@dataclass(eq=False)
class Tag:
    name: str
    attributes: dict[tuple[str, str], str]
    """By namespace and local name."""
    line: int
    start: int
    android_prefix: str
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


@dataclass(eq=False)
class XmlFile:
    path: Path
    data: bytes = field(repr=False)
    encoding: str = "utf-8"
    tags: list[Tag] = field(default_factory=list, repr=False)

    @property
    def editable(self) -> bool:
        return not self.encoding.startswith("utf-16")


def id_name(reference: str) -> str:
    """Returns `back` for `@+id/back` or `com.shop:id/back`. The platform's ids keep their `android:`."""
    package, slash, name = reference.rpartition("id/")
    return f"android:{name}" if slash and package.lstrip("@+*") == "android:" else name


def read_xml(path: Path) -> XmlFile:
    return parse_xml(path, StoredFile(path).read(MAX_DUMP_BYTES))


def parse_xml(path: Path, data: bytes) -> XmlFile:
    file = XmlFile(path, data, "utf-16" if b"\0" in data[:4] else "utf-8")
    parser = expat.ParserCreate(namespace_separator=" ")
    open_tags: list[Tag] = []
    declared: list[str] = []

    def declare_xml(_version: str, encoding: str | None, _standalone: int) -> None:
        file.encoding = (encoding or file.encoding).lower() if file.editable else file.encoding

    def declare_namespace(prefix: str | None, uri: str) -> None:
        if prefix and uri == ANDROID:
            declared.append(prefix)

    def start(name: str, attributes: dict[str, str]) -> None:
        parent = open_tags[-1] if open_tags else None
        prefix = declared.pop() if declared else parent.android_prefix if parent else ""
        named = {key.rpartition(" ")[::2]: value for key, value in attributes.items()}
        tag = Tag(name, named, parser.CurrentLineNumber, parser.CurrentByteIndex, prefix, parent)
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


def string_name(label: str, element: str) -> str:
    """Makes a resource name from the label's words or, where it is in another script, from the control's id."""
    plain = "".join(letter for letter in unicodedata.normalize("NFKD", label) if not unicodedata.combining(letter))
    words = re.findall("[a-z0-9]+", plain.lower()) or re.findall("[a-z0-9]+", element.lower()) or ["label"]
    return f"a11y_{'_'.join(words)[:_NAME_LENGTH].rstrip('_')}"
