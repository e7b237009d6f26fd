"""Traces a control in a capture to its site in the source."""

import io
import re
from collections.abc import Sequence, Set
from functools import cache
from typing import NamedTuple

from PIL import Image

from a11y_assist.fix.drawables import draw_button
from a11y_assist.fix.icon_names import class_of, labels_of, name_words
from a11y_assist.fix.index import Declaration
from a11y_assist.fix.project import Project
from a11y_assist.fix.reasons import Reason
from a11y_assist.fix.resources import caption_key
from a11y_assist.fix.sites import Icon, Site
from a11y_assist.fix.xml_file import id_name
from a11y_assist.identity.icon_hash import hash_icon, icons_match
from a11y_assist.identity.locators import UNNAMED
from a11y_assist.language.meanings import OPEN_ENDED_ICONS, meaning_of
from a11y_assist.results import Finding, ScreenResult, Surroundings
from a11y_assist.screen import Widget
from a11y_assist.screen.element import IMAGES, RANGES, TOGGLES, widget_of

# Set by judgement, in units of one neighbour's id: what a matching glyph or ancestor is worth, the lead that settles
# which declaration is meant, and the evidence that a declaration needs when its own id is no help.
_GLYPH = 3
_ANCESTOR = 2
_LEAD = 1
_ENOUGH = 3
_FAMILIES = (IMAGES, TOGGLES, RANGES, {Widget.FIELD}, {Widget.TEXT, Widget.CHECKED_TEXT}, {Widget.SPINNER})
_TOKEN = re.compile(r"""["'>]([^"'<>\n]{2,60})["'<]|(\w+)""")


class Trace(NamedTuple):
    sites: Sequence[Site] = ()
    """Several are the variants of a layout, or copies of one control."""
    obstacle: Reason | None = None


class Tracer:
    def __init__(self, project: Project) -> None:
        self._project, self._index = project, project.index
        self._texts_in = cache(self._find_texts)

    def trace(self, finding: Finding, screen: ScreenResult | None = None) -> Trace:
        around = finding.surroundings or Surroundings(ancestors=(finding.locator.element.partition(UNNAMED)[0],))
        if ":id/" in finding.resource_id:
            return self._by_id(finding, around)
        in_layout = Trace() if finding.resource_id else self._by_neighbours(finding, around)
        return in_layout if in_layout.sites else self._in_code(finding, screen)

    def _by_id(self, finding: Finding, around: Surroundings) -> Trace:
        name = id_name(finding.resource_id)
        declared = [it for it in self._index.declarations(name) if _may_be(it, finding)]
        scores = {it: self._score(it, finding, around) for it in declared}
        if name.startswith("android:"):
            scores = {it: score for it, score in scores.items() if score >= _ENOUGH}
        return self._best(scores, finding) if scores else Trace(obstacle=Reason.NOT_DECLARED)

    def _by_neighbours(self, finding: Finding, around: Surroundings) -> Trace:
        """Looks among the id-less views of the layouts that declare its nearest ancestor or its neighbours."""
        anchor, widget = "".join(around.ancestors[:1]), widget_of(finding.class_name)
        anchors = self._index.declarations(anchor)
        bars = [it for it in anchors if it.tag.name.endswith("Toolbar")]
        if bars and widget is Widget.IMAGE_BUTTON and finding.surroundings:
            return self._best({it: self._score(it, finding, around, as_anchor=True) for it in bars}, finding, True)
        files = {
            it.file for name in (anchor, *around.inside, *around.siblings) for it in self._index.declarations(name)
        }
        scores = {}
        for declaration in (
            Declaration(file, tag) for file in sorted(files, key=lambda it: it.path) for tag in file.tags
        ):
            tag = declaration.tag
            nearest = next((it.id for it in tag.ancestors() if it.id), anchor)
            fits = widget_of(tag.name) is widget or {widget_of(tag.name), widget} <= IMAGES
            inside = {it.id for it in tag.walk()} - {""}
            if (
                fits
                and not tag.id
                and nearest == anchor
                and around.inside <= inside
                and bool(inside) == bool(around.inside)
            ):
                siblings = {it.id for it in (tag.parent.children if tag.parent else ())}
                if tag.parent is None or around.siblings <= siblings | {""} or tag.parent.name == "merge":
                    scores[declaration] = self._score(declaration, finding, around)
        scores = {it: score for it, score in scores.items() if score >= _ENOUGH}
        return self._best(scores, finding) if scores else Trace()

    def _score(
        self, declaration: Declaration, finding: Finding, around: Surroundings, as_anchor: bool = False
    ) -> float:
        tag = declaration.tag
        above = {it.id for it in tag.ancestors() if it.id}
        ids = {it.id for it in declaration.file.tags} - {tag.id, ""}
        shown = around.nearby | set(around.ancestors)
        score = _ANCESTOR * (len(above & set(around.ancestors)) - len(above - set(around.ancestors)))
        # Views that are gone or out of sight are not in a dump, so a missing one counts for little.
        siblings = {it.id for it in (tag.parent.children if tag.parent else ())} & ids
        score += len(ids & shown - above) + len(siblings & around.siblings)
        drawn = not as_anchor and self._looks_like(self._project.views.icon_of(declaration), finding)
        return score - 0.25 * len(siblings - shown) + _GLYPH * drawn

    def _best(self, scores: dict[Declaration, float], finding: Finding, navigation: bool = False) -> Trace:
        """Takes the best declaration, with its layout's variants and with the namesakes that show the same picture."""
        views, widget = self._project.views, widget_of(finding.class_name)
        sites = {it: views.site(it, widget, navigation) for it in scores}
        best = max(scores, key=scores.__getitem__)
        picture = sites[best].icons[0].name

        def is_same(other: Declaration) -> bool:
            theirs = sites[other].icons[0].name
            if other.file is best.file:
                return other is best or bool(picture and theirs == picture)
            if (other.layout_name, other.res_folder.parent.parent) == (best.layout_name, best.res_folder.parent.parent):
                return theirs == picture or not (theirs and picture) or bool(best.tag.id)
            alike = scores[other] >= max(_ENOUGH, scores[best] - _LEAD) and other.tag.name == best.tag.name
            return theirs == picture and (alike or bool(picture and best.tag.id and not navigation))

        same = [it for it in scores if is_same(it)]
        rivals = [it for it in scores if it not in same and scores[best] < max(scores[it], 0) + _LEAD]
        return Trace([sites[it] for it in (*same, *rivals)], Reason.SEVERAL_SITES if rivals else None)

    def _in_code(self, finding: Finding, screen: ScreenResult | None) -> Trace:
        """Picks a site by its test tag, or else by its glyph and by how much of the screen's text its file has."""
        sites, tag = self._project.code_sites, finding.resource_id
        tagged = [site for site in sites if tag and site.id == tag]
        if len(tagged) == 1:
            return Trace(tagged)
        if widget_of(finding.class_name) in (*TOGGLES, *RANGES, Widget.FIELD):
            return Trace(obstacle=Reason.NOT_DECLARED)
        alike = [it for it in tagged or sites if any(self._looks_like(icon, finding) for icon in it.icons)]
        labels = (control.label for control in screen.elements if control.label) if screen else ()
        shown = {caption_key(part) for label in labels for part in (label, *label.split(", "))}
        beside = {caption_key(text) for _, text in finding.surroundings.texts} if finding.surroundings else set()
        scores = {
            site: (len(shown & self._texts_in(site)), len(beside & {*map(caption_key, site.texts)})) for site in alike
        }
        best = [site for site in alike if scores[site] == max(scores.values())]
        # A file with text of its own, none of which is on the screen, is another screen's.
        if not best or (screen and not scores[best[0]][0] and all(map(self._texts_in, best)) and len(alike) > 1):
            return Trace(best, Reason.SEVERAL_SITES if best else Reason.NOT_DECLARED)
        return Trace(best, Reason.SEVERAL_SITES if len(best) > 1 else None)

    def _find_texts(self, site: Site) -> Set[str]:
        """Returns the strings that a site's file names or spells out."""
        tokens = _TOKEN.findall(site.file.data.decode(errors="replace"))
        words, entries = {word for token in tokens for word in token}, site.strings.entries
        named = {text for key, text in entries.items() if key in words or key.rpartition(".")[2] in words}
        return {
            caption_key(text) for text in named | {text.strip() for text, _ in tokens if text.strip()[:1].isupper()}
        }

    def _looks_like(self, icon: Icon, finding: Finding) -> bool:
        drawn = draw_button(icon.file) if icon.file and finding.thumbnail else None
        if drawn and icons_match(hash_icon(drawn), hash_icon(Image.open(io.BytesIO(finding.thumbnail or b"")))):
            return True
        if not (guess := finding.suggestion):
            return False
        is_named = guess.icon == class_of(icon) or set(guess.icon.split("_")) == set(name_words(icon.name))
        is_usual = guess.meaning and guess.meaning in map(meaning_of, labels_of(icon)[:1])
        return bool(is_usual or (is_named and guess.icon not in OPEN_ENDED_ICONS))


def _may_be(declaration: Declaration, finding: Finding) -> bool:
    """Rules out a declaration of another kind of view. A toolbar shows a menu item as a text view or a button."""
    declared, shown = widget_of(declaration.tag.name), widget_of(finding.class_name)
    if declaration.in_menu:
        return shown in (Widget.TEXT, Widget.BUTTON, Widget.IMAGE, Widget.IMAGE_BUTTON, Widget.VIEW)
    if declared is Widget.VIEW or shown is Widget.VIEW:  # a custom class may be anything
        return True
    return all((declared in family) == (shown in family) for family in _FAMILIES)
