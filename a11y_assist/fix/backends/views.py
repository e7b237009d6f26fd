"""Android's XML layouts and menus."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import islice

from a11y_assist.fix.backends.view_code import Use, ViewCode
from a11y_assist.fix.index import Declaration
from a11y_assist.fix.reasons import Reason
from a11y_assist.fix.resources import Resources, caption_key, has_states
from a11y_assist.fix.sites import MOST_TEXTS, Change, Icon, Site
from a11y_assist.fix.tables.android import AndroidTables
from a11y_assist.fix.tables.table import Entry
from a11y_assist.fix.xml_file import ANDROID, APP, TOOLS, Tag, XmlFile, id_name
from a11y_assist.identity.locators import Selector
from a11y_assist.language.words import spoken
from a11y_assist.screen import Widget
from a11y_assist.screen.element import IMAGES, TOGGLES, widget_of

_ICON_ATTRIBUTES = ("srcCompat", "src", "icon", "button", "drawableStart", "drawableLeft", "drawableTop", "drawableEnd")
_PICTURE = re.compile(r"@(?:android:)?(?:drawable|mipmap)/(\w+)|\?(?:android:)?(?:attr/)?(\w+)")
_NOT_VIEWS = ("include", "fragment", "ViewStub", "group", "menu", "merge", "layout", "data", "variable")
_NAVIGATION = "navigationContentDescription"


@dataclass(eq=False, kw_only=True)
class ViewSite(Site):
    declaration: Declaration = field(repr=False)
    resources: Resources = field(repr=False)
    attribute: str
    use: Use

    def selector(self, icon: Icon) -> Selector:
        """Is the view's id where one layout has it, so that a label given to a capture of it counts too."""
        layouts = {it.layout_name for it in self.resources.index.declarations(self.id)}
        return Selector(id=self.id) if len(layouts) == 1 else super().selector(icon)

    def change(self, entries: Sequence[Entry]) -> Change:
        if self.widget is Widget.FIELD and (caption := self._caption_saying(entries[0].text)):
            return self.name_after(caption)
        namespace = APP if self.attribute == _NAVIGATION else ANDROID
        return self._set(self.declaration.tag, namespace, self.attribute, f"@string/{entries[0].key}")

    def name_after(self, caption: Tag) -> Change:
        """Returns the change that has a text view name it, whatever that says at the time."""
        return self._set(caption, ANDROID, "labelFor", f"@+id/{self.id}")._replace(uses_strings=False)

    def _set(self, tag: Tag, namespace: str, attribute: str, value: str) -> Change:
        prefix = tag.prefixes.get(namespace)
        name = f"{prefix or ('app' if namespace == APP else 'android')}:{attribute}"
        code = f'{name}="{value}"'
        if not prefix:
            return Change(code, obstacle=Reason.NO_ATTRIBUTE)
        return Change(code, [self.declaration.file.set_attribute(tag, name, value)])

    def _caption_saying(self, label: str) -> Tag | None:
        """Returns the text view that says a field's label, between it and the field before."""
        tags = self.declaration.file.tags
        for tag in reversed(tags[: tags.index(self.declaration.tag)] if self.id else []):
            if widget_of(tag.name) is Widget.FIELD:
                break
            text = self.resources.text_of(tag.android("text") or "")
            if can_caption(tag) and text and caption_key(text) == caption_key(label):
                return tag
        return None


class Views:
    def __init__(self, tables: AndroidTables) -> None:
        self._tables, self.resources = tables, tables.resources
        self.site = cache(self._site)

    @cached_property
    def sites(self) -> list[ViewSite]:
        """The icon controls that have no label, as far as the source alone tells."""
        found = []
        for declaration in (Declaration(file, tag) for file in self.resources.index.files for tag in file.tags):
            if self.resources.value(declaration.tag, "navigationIcon") not in (None, "@null"):
                found.append(self.site(declaration, Widget.IMAGE_BUTTON, True))
            elif self._is_icon_control(declaration):
                found.append(self.site(declaration, Widget.IMAGE_BUTTON, False))
        return [site for site in found if site.obstacle not in (Reason.LABELLED, Reason.DECORATION)]

    def icon_of(self, declaration: Declaration) -> Icon:
        """Returns the picture of a view or, for a layout, of the uppermost image in it."""
        images = (it for it in reversed(list(declaration.tag.walk())) if widget_of(it.name) in IMAGES)
        for tag in (declaration.tag, *images):
            is_picture = widget_of(tag.name) in (*IMAGES, Widget.BUTTON)
            for name in (*_ICON_ATTRIBUTES, "background") if is_picture else _ICON_ATTRIBUTES:
                if icon := self._icon(self.resources.value(tag, name), declaration):
                    return icon
        return Icon()

    @cached_property
    def _captioned(self) -> dict[str, list[XmlFile]]:
        """The layouts whose `labelFor` names each id."""
        found = defaultdict(list)
        for file in self.resources.index.files:
            for target in filter(None, (tag.android("labelFor") for tag in file.tags)):
                found[id_name(target)].append(file)
        return found

    @cached_property
    def _code(self) -> ViewCode:
        return ViewCode(self.resources.index)

    def _icon(self, value: str | None, declaration: Declaration) -> Icon | None:
        match = _PICTURE.fullmatch(value or "")
        if not match or "ackground" in match[0]:
            return None
        return Icon(match[1] or match[2], self.resources.drawable(match[1] or "", declaration.file.path))

    def _site(self, declaration: Declaration, shown_as: Widget, navigation: bool) -> ViewSite:
        """`shown_as` is the kind of control to take it for where its class does not say.

        With `navigation`, the site is the up button of the toolbar that is declared.
        """
        tag, own = declaration.tag, widget_of(declaration.tag.name)
        widget = shown_as if own in (Widget.VIEW, Widget.LAYOUT) or navigation else own
        use = self._code.use_of(declaration)
        for inner in tag.walk():
            if inner is not tag and widget_of(inner.name) in IMAGES and not navigation:
                theirs = self._code.use_of(Declaration(declaration.file, inner))
                use.add(Use(described=theirs.described, gets_picture=theirs.gets_picture, pictures=theirs.pictures))
        if navigation:
            attribute = _NAVIGATION
            icon = self._icon(self.resources.value(tag, "navigationIcon"), declaration) or Icon("up")
        else:
            attribute = "title" if declaration.in_menu else "hint" if widget is Widget.FIELD else "contentDescription"
            icon = self.icon_of(declaration)
        if not icon.name and len(use.pictures) == 1:
            icon = self._icon(f"@drawable/{min(use.pictures)}", declaration) or icon
        return ViewSite(
            file=declaration.file,
            line=tag.line,
            kind=tag.name.rpartition(".")[2],
            strings=self._tables.for_layout(declaration.res_folder),
            icons=[icon],
            id="" if navigation else tag.id,
            handler=[*re.findall(r"\w+", tag.android("onClick") or ""), *use.handler],
            texts=list(islice(self._texts_beside(tag), MOST_TEXTS)),
            widget=widget,
            in_row=bool(re.search(r"item|row|cell|list_?entry", declaration.file.path.stem)),
            obstacle=self._obstacle(declaration, attribute, widget, icon, use),
            declaration=declaration,
            resources=self.resources,
            attribute=attribute,
            use=use,
        )

    def _obstacle(
        self, declaration: Declaration, attribute: str, widget: Widget, icon: Icon, use: Use
    ) -> Reason | None:
        tag = declaration.tag
        if self._is_labelled(declaration, attribute):
            return Reason.LABELLED
        if tag.name in _NOT_VIEWS:
            return Reason.NO_ATTRIBUTE
        if self._is_decoration(tag, attribute):
            return Reason.DECORATION
        if use.described or (declaration.in_menu and use.gets_text):
            return Reason.LABELLED_IN_CODE
        if widget not in TOGGLES and has_states(icon.file):  # a toggle speaks its own state
            return Reason.HAS_STATES
        if use.gets_picture and use.pictures != {icon.name}:
            return Reason.PICTURE_FROM_CODE
        may_get_text = widget is Widget.TEXT or (widget is Widget.BUTTON and use.gets_text)
        return Reason.MAY_GET_TEXT if may_get_text and not declaration.in_menu else None

    def _is_labelled(self, declaration: Declaration, attribute: str) -> bool:
        tag, value = declaration.tag, self.resources.value
        if attribute == _NAVIGATION:
            return _says_something(value(tag, attribute))
        # A caption in a layout that lacks the id is for a view that the layout includes.
        captioning, declaring = self._captioned.get(tag.id, ()), self.resources.index.declarations(tag.id)
        if any(file is declaration.file or all(it.file is not file for it in declaring) for file in captioning):
            return True
        values = [value(tag, name) for name in ("contentDescription", attribute)]
        if attribute == "hint":
            outer = (it for it in islice(tag.ancestors(), 2) if it.name.endswith("TextInputLayout"))
            return any(map(_says_something, (*values, *(value(it, "hint") for it in outer))))
        # An icon font's glyph is no name, but text that cannot be looked up may be one.
        text = value(tag, "text")
        shown = self.resources.text_of(text) if text else ""
        return any(map(_says_something, values)) or (_says_something(text) and (shown is None or bool(spoken(shown))))

    def _is_decoration(self, tag: Tag, attribute: str) -> bool:
        value = self.resources.value
        hidden = any(value(it, "importantForAccessibility") == "noHideDescendants" for it in (tag, *tag.ancestors()))
        is_null = value(tag, attribute if attribute == _NAVIGATION else "contentDescription") == "@null"
        return hidden or is_null or value(tag, "importantForAccessibility") == "no"

    def _is_icon_control(self, declaration: Declaration) -> bool:
        tag, widget = declaration.tag, widget_of(declaration.tag.name)
        if declaration.in_menu:
            return tag.name == "item" and bool(self.icon_of(declaration).name)
        if widget in IMAGES:
            return self._is_tappable(declaration)
        if widget is Widget.LAYOUT:
            inside = [Declaration(declaration.file, it) for it in islice(tag.walk(), 1, 5)]
            kinds = [widget_of(it.tag.name) for it in inside]
            return (
                Widget.IMAGE in kinds
                and len(inside) < 4
                and set(kinds) <= {Widget.IMAGE, Widget.LAYOUT, Widget.PROGRESS}
                and self._is_tappable(declaration)
                and not any(self._is_tappable(it) or self._is_labelled(it, "contentDescription") for it in inside)
            )
        if widget not in (Widget.BUTTON, Widget.VIEW) or tag.children or (TOOLS, "text") in tag.attributes:
            return False
        has_icon = any(self._icon(self.resources.value(tag, name), declaration) for name in _ICON_ATTRIBUTES)
        return has_icon and self._is_tappable(declaration) and not self._code.use_of(declaration).gets_text

    def _is_tappable(self, declaration: Declaration) -> bool:
        tag, value = declaration.tag, self.resources.value
        if self._code.use_of(declaration).tapped or tag.android("onClick"):
            return True
        if clickable := value(tag, "clickable"):
            return clickable != "false"
        looks = f"{value(tag, 'background')} {value(tag, 'foreground')} {tag.attributes.get(('', 'style'))}"
        is_button = widget_of(tag.name) in (Widget.IMAGE_BUTTON, Widget.BUTTON)
        return is_button or bool(re.search("(?i)selectableItem|actionBarItem|button", looks))

    def _texts_beside(self, tag: Tag) -> Iterator[str]:
        for sibling in tag.parent.children if tag.parent else ():
            if can_caption(sibling) and (text := self.resources.text_of(sibling.android("text") or "")):
                yield text


def can_caption(tag: Tag) -> bool:
    return widget_of(tag.name) is Widget.TEXT and tag.android("labelFor") is None


def _says_something(value: str | None) -> bool:
    return bool(value and value.strip() and value != "@null")
