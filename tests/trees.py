"""Writes small dumps for tests.

    screen(node("ImageButton", (84, 400, 210, 526), id="share", clickable=True))

Keywords are a dump's attributes, with `_` for `-`; `desc` is content-desc and `id` is resource-id.
"""

import copy

from lxml import etree

from a11y_assist.sources import build_screen

PACKAGE = "com.example.shop"
DISPLAY = (0, 0, 1080, 2400)
DPI = 420  # 48 dp is 126 px

_CLASSES = {
    "View": "android.view.View",
    "ViewGroup": "android.view.ViewGroup",
    "SurfaceView": "android.view.SurfaceView",
    "WebView": "android.webkit.WebView",
    "RecyclerView": "androidx.recyclerview.widget.RecyclerView",
    "DrawerLayout": "androidx.drawerlayout.widget.DrawerLayout",
}


def node(kind, box, *children, id="", desc="", **attributes):
    """`kind` is a full class name, or a platform one without its package."""
    attributes = {
        "class": kind if "." in kind or not kind else _CLASSES.get(kind, f"android.widget.{kind}"),
        "resource-id": id if ":" in id or not id else f"{PACKAGE}:id/{id}",
        "content-desc": desc,
        "bounds": "[{},{}][{},{}]".format(*box),
        **attributes,
    }
    element = etree.Element("node")
    for name, value in attributes.items():
        element.set(name.replace("_", "-"), str(value).lower() if isinstance(value, bool) else str(value))
    element.extend(map(copy.deepcopy, children))
    return element


def text(words, box, **attributes):
    return node("TextView", box, text=words, **attributes)


def button(box, **attributes):
    """An icon button, nameless unless given `desc`."""
    return node("ImageButton", box, **{"clickable": True, "focusable": True, **attributes})


def window(*children, box=DISPLAY, package=PACKAGE, **attributes):
    root = node("FrameLayout", box, *children, **attributes)
    for element in root.iter():
        element.set("package", package)
    return root


def hierarchy(*windows, **attributes):
    """The XML of a dump with these windows."""
    root = etree.Element("hierarchy", rotation="0", **attributes)
    root.extend(map(copy.deepcopy, windows))
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8")


def agent_dump(*windows):
    """The XML that the on-device agent sends for these windows."""
    return hierarchy(*windows, source="a11y-assist-agent")


def dump(*children, **window_options):
    """The XML of a dump with one window."""
    return hierarchy(window(*children, **window_options))


def screen(*children, image=None, dpi=DPI, source="screen.xml", **window_options):
    return build_screen(source, dump(*children, **window_options), image, dpi=dpi)


def as_appium(xml):
    """The same dump as Appium writes it: the tag is the class, and empty attributes are left out."""
    root = etree.fromstring(xml)
    for element in list(root.iter("node")):
        element.tag = element.get("class")
        for name in [name for name, value in element.items() if not value]:
            del element.attrib[name]
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8")
