"""A resource file with the byte offset of each tag, so that it can be edited without being reformatted."""

from dataclasses import dataclass, field
from pathlib import Path
from xml.parsers import expat

from a11y_assist.errors import BadInput
from a11y_assist.limits import MAX_DUMP_BYTES
from a11y_assist.sources.files import StoredFile

ANDROID = "http://schemas.android.com/apk/res/android"
TOOLS = "http://schemas.android.com/tools"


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
    """`@+id/back` and `com.shop:id/back` give `back`. The platform's ids keep `android:`, as they are other ids."""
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
