"""Suggests a label for a site from the source alone, by showing the model a small screen that is built from it."""

from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import replace
from functools import cache
from pathlib import Path

from PIL import Image

from a11y_assist.fix.drawables import BUTTON_SIDE, draw_button
from a11y_assist.fix.icon_names import Reading, labels_of, name_words, read_name
from a11y_assist.fix.sites import Icon, Site
from a11y_assist.fix.tables.table import KEY_PREFIX, StringTable
from a11y_assist.identity.icon_hash import hash_icon, icons_match
from a11y_assist.inference.prediction import Predictor
from a11y_assist.labels.team import TeamLabel
from a11y_assist.language.meanings import content_words, meaning_of
from a11y_assist.language.words import ID_FILLER, PREPOSITIONS, id_words, stem
from a11y_assist.results import CONFIDENT, Origin, Suggestion
from a11y_assist.screen import Box, Element, Screen, Widget
from a11y_assist.screen.windows import Windows

# The model's confidence is calibrated on screenshots. Where it agrees with a clear icon name or with one of the app's
# own strings, this stands in for it: a little under the share of such patches that were right (see docs/fix.md).
_CORROBORATED = 0.9
_DOUBTED = CONFIDENT - 0.05

_DISPLAY = Box(0, 0, 720, 1280)
_BUTTON = Box(600, 592, 600 + BUTTON_SIDE, 592 + BUTTON_SIDE)
_PACKAGE = "app"
_PLUMBING = frozenset(
    """on click clicked press pressed tap handle handler set get state scope launch view model vm context ctx it this
    value current widget props navigator navigation nav controller of push invoke async await true false null event e v
    listener callback haptic feedback perform slight modifier clickable size padding dp but""".split()  # noqa: SIM905
)
_GOING_THERE = frozenset({"show", "open", "navigate", "go", "launch", "display", "dialog", "screen", "page", "sheet"})
_ABBREVIATIONS = {"prev": "previous", "inc": "increase", "dec": "decrease", "del": "delete", "fav": "favorite"}
_NOT_TELLING = {
    None,
    "open",
    "show",
    "hide",
    "menu",
    "select",
    "enable",
    "disable",
    "skip",
    "more_options",
    "info",
    "home",
    "account",
}
_KEY_FILLER = frozenset({"tooltip", "label", "content", "description", "desc", "title", "cd"})
_LONGEST_PHRASE = 5
_SHORT_HANDLER = 4  # names: about one call


class Namer:
    """Each site has a screen to itself, so that labelling one never changes what is suggested for another."""

    def __init__(self, predictor: Predictor, decided: Sequence[TeamLabel]) -> None:
        self._predictor, self._decided = predictor, decided
        self._ask, self._phrases = cache(self._predict), cache(_phrases_of)

    def label(self, site: Site, icon: Icon) -> Suggestion | None:
        decisions = self.decisions(site, icon)
        if text := next((it.text for it in reversed(decisions) if it.text), None):
            return Suggestion.from_words(text, 1.0, "other", Origin.TEAM)
        guess = self._guess(site, icon)
        rejected = {it.rejected.casefold() for it in decisions}
        return guess if guess and guess.text.casefold() not in rejected else None

    def decisions(self, site: Site, icon: Icon) -> list[TeamLabel]:
        """Returns the team's entries for an icon, whether they were made from the source or from captures of its id."""
        selector = site.selector(icon)
        found = [it for it in self._decided if replace(it.selector, icon_hash="") == selector]
        if len({it.text for it in found if it.text and it.selector.icon_hash}) > 1:  # the id shows several pictures
            drawn = hash_icon(draw_button(icon.file)) if icon.file else ""
            return [it for it in found if not it.selector.icon_hash or icons_match(it.selector.icon_hash, drawn)]
        return found

    def _guess(self, site: Site, icon: Icon) -> Suggestion | None:
        owner = site.owner.removesuffix("State")
        own_names = [site.id, *[owner] * owner.endswith(("Button", "Icon", "Action"))]
        names = [*own_names, *site.handler]
        cues = {word for name in names for word in _spelled_out(name)}
        if list(site.handler[1:]) == ["false"]:  # as in `showDialog = false`
            cues.add("dismiss")
        if reading := read_name(icon, cues):
            words = [*id_words(reading.label), *_telling(site.id)]
        else:
            handler = (word for name in site.handler[:4] for word in _telling(name))
            words = [*_telling(site.id), *name_words(icon.name), *handler]
        guess = self._ask(tuple(dict.fromkeys(words)), icon.file, () if reading else tuple(site.texts))
        if not guess:
            return None
        guess = _corroborated(guess, reading, cues) if reading else guess
        if _is_doubtful(guess, reading, site, [word for name in own_names for word in _telling(name)], cues):
            guess = replace(guess, confidence=min(guess.confidence, _DOUBTED))
        return self._apps_own(guess, site, icon, names) or guess

    def _apps_own(self, guess: Suggestion, site: Site, icon: Icon, names: Sequence[str]) -> Suggestion | None:
        """Returns the app's own string that says what the id or the handler says: "Share logs" for `shareLogs()`."""
        if len(site.icons) > 1 or icon.condition:  # the handler is the same for each state
            return None
        spelled = [_telling(name) for name in (*names, icon.name)]
        phrases = {_stems(it) for words in spelled for it in (words, _destination(words))}
        texts = [text for phrase in phrases if len(phrase) > 1 for text in self._phrases(site.strings).get(phrase, ())]
        # The model has read the handler too, so only the icon's name is a second witness.
        usual = [*labels_of(icon), *[guess.text] * bool(icon.file or labels_of(icon))]
        ranked = [(any(_says(text, label) for label in usual), len(text), text) for text in texts]
        agrees, _, text = max(ranked, default=(False, 0, ""))
        if not text or (not agrees and guess.confidence >= CONFIDENT):
            return None
        others = tuple(it for it in (guess.text, *guess.alternatives) if it.casefold() != text.casefold())[:2]
        # Any other string, such as "Network error", may be a message that the handler shows.
        is_own = text in self._phrases(site.strings).get(_stems(_telling(site.id)), ())
        is_action = is_own or (meaning_of(text) and len(site.handler) <= _SHORT_HANDLER)
        confidence = max(guess.confidence, _CORROBORATED) if agrees or is_action else _DOUBTED
        return replace(
            guess, text=text, meaning=meaning_of(text), confidence=confidence, alternatives=others, copied=False
        )

    def _predict(self, words: tuple[str, ...], picture: Path | None, texts: tuple[str, ...]) -> Suggestion | None:
        root = _element(_DISPLAY, "FrameLayout")
        root.adopt(row := _element(Box(0, _BUTTON.top, _DISPLAY.right, _BUTTON.bottom), "LinearLayout"))
        for number, text in enumerate(texts):
            top = _BUTTON.top + number * BUTTON_SIDE // len(texts)
            row.adopt(caption := _element(Box(32, top, _BUTTON.left, top + BUTTON_SIDE // len(texts)), "TextView"))
            caption.text = text
        row.adopt(button := _element(_BUTTON, "ImageButton"))
        button.clickable, button.resource_id = True, f"{_PACKAGE}:id/{'_'.join(words)}" if words else ""
        image = None
        if drawn := picture and draw_button(picture):
            image = Image.new("RGB", _DISPLAY[2:], drawn.getpixel((0, 0)))
            image.paste(drawn, _BUTTON[:2])
        screen = Screen("source", Windows((root,), (), ()), _DISPLAY, image, in_sync=True)
        return self._predictor.predict(screen).suggestions.get(button) if words or image or texts else None


def _element(box: Box, class_name: str) -> Element:
    widget = {"ImageButton": Widget.IMAGE_BUTTON, "TextView": Widget.TEXT}.get(class_name, Widget.LAYOUT)
    return Element(box, f"android.widget.{class_name}", widget, _PACKAGE)


def _telling(name: str) -> list[str]:
    return [word for word in _spelled_out(name) if word not in _PLUMBING and word not in ID_FILLER]


def _destination(words: Sequence[str]) -> list[str]:
    """Returns what is left of `navigateToSortOrderScreen`: sort, order."""
    kept = [word for word in words if word not in _GOING_THERE]
    return kept[1:] if kept[:1] == ["to"] else kept


def _spelled_out(name: str) -> list[str]:
    return [_ABBREVIATIONS.get(word, word) for word in id_words(name)]


def _stems(words: Sequence[str] | Set[str]) -> frozenset[str]:
    return frozenset(map(stem, words))


def _says(text: str, label: str) -> bool:
    """Tells whether a text is a label, or starts with its meaning."""
    return content_words(text) == content_words(label) or (meaning_of(text) or "") == meaning_of(label)


def _corroborated(guess: Suggestion, reading: Reading, cues: Set[str]) -> Suggestion:
    """Trusts a guess that agrees with a clear reading of the icon's name."""
    agreeing = next((text for text in (guess.text, *guess.alternatives) if _says(text, reading.label)), None)
    if not (agreeing and reading.is_clear) or guess.copied:
        return guess
    # An id adds its object only if it has the action too: `add_feed`, but not `account_fab` with a pencil.
    grounded = _stems(content_words(agreeing)) <= _stems([*cues, *PREPOSITIONS])
    text = agreeing if grounded and len(agreeing) >= len(reading.label) else reading.label
    others = tuple(other for other in (guess.text, *guess.alternatives) if other != text)[:2]
    confidence = max(guess.confidence if agreeing == guess.text else 0, _CORROBORATED)
    return replace(guess, text=text, meaning=meaning_of(text), confidence=confidence, alternatives=others)


def _is_doubtful(
    guess: Suggestion, reading: Reading | None, site: Site, own_words: Sequence[str], cues: Set[str]
) -> bool:
    """Tells whether the source leaves a guess open, or speaks against it. `own_words` are the control's own name."""
    said = _stems(content_words(guess.text))
    if reading and not reading.is_supported and _says(guess.text, reading.label):
        is_open = reading.is_vague and (site.in_row or site.handler)
        if is_open or not reading.is_clear:
            return True
    if reading and reading.is_supported:
        return False
    # Its name, or the one call that it makes, is of another action: `forward()` behind a reply arrow.
    called = (word for name in site.handler for word in _telling(name)) if len(site.handler) <= _SHORT_HANDLER else ()
    actions = {meaning_of(word) for word in (*own_words, *called)} - _NOT_TELLING
    if actions and guess.meaning not in actions:
        return True
    is_grounded = reading or said & _stems(cues)
    return not is_grounded and any(len(word) > 3 for word in own_words)


def _phrases_of(table: StringTable) -> dict[frozenset[str], list[str]]:
    """Returns a table's short strings, by the stems of their words and of their keys."""
    found = defaultdict(list)
    for words, keys in table.labels.items():
        for key in keys if 1 < len(words) <= _LONGEST_PHRASE else ():
            text = table.english.get(key) or table.entries[key]
            named = [word for word in _telling(key.rpartition(".")[2]) if word not in _KEY_FILLER]
            for phrase in () if key.startswith(KEY_PREFIX) else {_stems(content_words(text)), _stems(named)}:
                found[phrase].append(text)
    return found
