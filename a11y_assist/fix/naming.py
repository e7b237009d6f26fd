"""Suggests a label for a site from the source alone.

The model guesses from a small screen that is built from the site, and one of the app's own strings may then outrank it.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from PIL import Image

from a11y_assist.fix.drawables import BUTTON_SIDE, draw_button
from a11y_assist.fix.icon_names import Reading, labels_of, name_words, read_name, spelled_out, telling_words
from a11y_assist.fix.ranking import Ranker
from a11y_assist.fix.sites import Icon, Site
from a11y_assist.identity.icon_hash import hash_icon, icons_match
from a11y_assist.inference.prediction import Predictor
from a11y_assist.labels.team import TeamLabel
from a11y_assist.language.meanings import content_words, meaning_of
from a11y_assist.language.words import PREPOSITIONS, id_words, stem
from a11y_assist.results import CONFIDENT, PLAUSIBLE, Origin, Suggestion
from a11y_assist.screen import Box, Element, Screen, Widget
from a11y_assist.screen.windows import Windows

# The model's confidence is calibrated on screenshots. Where it agrees with a clear icon name, this stands in for it:
# a little under the share of such patches that were right in apps that had not been seen (see docs/fix.md).
_CORROBORATED = 0.9
# In cross-validation, a string with a sure guess's meaning that was not the developer's was still right 9 times in 14
# (model-judged), and one with another meaning beat that guess only from a probability of 0.6.
_STILL_RIGHT = 0.5
_OVERRULES = 0.6
_DOUBTED = CONFIDENT - 0.05

_DISPLAY = Box(0, 0, 720, 1280)
_BUTTON = Box(600, 592, 600 + BUTTON_SIDE, 592 + BUTTON_SIDE)
_PACKAGE = "app"
_NOT_TELLING = {None, "more_options", *id_words("account disable enable hide home info menu open select show skip")}
_SHORT_HANDLER = 4  # names: about one call
_TELLING_NAMES = 16  # the rest of a long handler mostly tidies up; set by judgement


class Namer:
    """Each site has a screen to itself, so that labelling one never changes what is suggested for another."""

    def __init__(self, predictor: Predictor, decided: Sequence[TeamLabel]) -> None:
        self._predictor, self._decided = predictor, decided
        self._ask, self._ranker = cache(self._predict), cache(Ranker)

    def label(self, site: Site, icon: Icon) -> Suggestion | None:
        decisions = self.decisions(site, icon)
        if text := next((it.text for it in reversed(decisions) if it.text), None):
            return Suggestion.from_words(text, 1.0, "other", Origin.TEAM)
        guess = self._choose(site, icon, self.guess(site, icon))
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

    def guess(self, site: Site, icon: Icon) -> Suggestion | None:
        """Returns the model's label, without regard to the app's strings."""
        owner = site.owner.removesuffix("State")
        own_names = [site.id, owner] if owner.endswith(("Button", "Icon", "Action")) else [site.id]
        cues = [word for name in (*own_names, *site.handler[:_TELLING_NAMES]) for word in spelled_out(name)]
        if list(site.handler[1:]) == ["false"]:  # as in `showDialog = false`
            cues.append("dismiss")
        if reading := read_name(icon, cues):
            words = [*id_words(reading.label), *telling_words(site.id)]
        else:
            handler = (word for name in site.handler[:_SHORT_HANDLER] for word in telling_words(name))
            words = [*telling_words(site.id), *name_words(icon.name), *handler]
        guess = self._ask(tuple(dict.fromkeys(words)), icon.file, () if reading else tuple(site.texts))
        if not guess:
            return None
        guess = _corroborated(guess, reading, cues) if reading else guess
        if _is_doubtful(guess, reading, site, [word for name in own_names for word in telling_words(name)], cues):
            guess = replace(guess, confidence=min(guess.confidence, _DOUBTED))
        return guess

    def _choose(self, site: Site, icon: Icon, guess: Suggestion | None) -> Suggestion | None:
        """Returns the likeliest of the app's own strings where that is a better bet than the guess."""
        ranked = self._ranker(site.strings).rank(site, icon, guess)
        if not ranked:
            return guess
        text, chance, of_another_place = ranked[0]
        runners_up = [it.text for it in ranked[1:2]]
        if not guess:
            return Suggestion(text, chance, "other", meaning=meaning_of(text), alternatives=tuple(runners_up))
        entry = site.strings.entry_for(guess)
        if content_words(text) in (content_words(it.text) for it in (guess, entry) if it):
            return _reworded(guess, guess.text, max(guess.confidence, chance), runners_up)
        is_sure, agrees = guess.confidence >= CONFIDENT, _says(text, guess.text)
        if is_sure:
            needed = CONFIDENT if of_another_place else PLAUSIBLE if agrees else _OVERRULES
        else:  # so that `review` still has something to offer for a common icon
            needed = PLAUSIBLE if guess.hedged and labels_of(icon) else 0
        if chance < needed:
            return _reworded(guess, guess.text, guess.confidence, [text])
        confidence = chance + _STILL_RIGHT * (1 - chance) if is_sure and agrees else chance
        if len(site.icons) > 1 or icon.condition:  # words cannot tell which string is for which state
            confidence = min(confidence, _DOUBTED)
        return replace(_reworded(guess, text, confidence, runners_up), copied=False)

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


def _stems(words: Sequence[str]) -> frozenset[str]:
    return frozenset(map(stem, words))


def _says(text: str, label: str) -> bool:
    """Tells whether a text is a label, or starts with its meaning."""
    return content_words(text) == content_words(label) or (meaning_of(text) or "") == meaning_of(label)


def _corroborated(guess: Suggestion, reading: Reading, cues: Sequence[str]) -> Suggestion:
    """Trusts a guess that agrees with a clear reading of the icon's name."""
    agreeing = next((text for text in (guess.text, *guess.alternatives) if _says(text, reading.label)), None)
    if not (agreeing and reading.is_clear) or guess.copied:
        return guess
    # An id adds its object only if it has the action too: `add_feed`, but not `account_fab` with a pencil.
    grounded = _stems(content_words(agreeing)) <= _stems([*cues, *PREPOSITIONS])
    text = agreeing if grounded and len(agreeing) >= len(reading.label) else reading.label
    return _reworded(guess, text, max(guess.confidence if agreeing == guess.text else 0, _CORROBORATED))


def _reworded(guess: Suggestion, text: str, confidence: float, runners_up: Sequence[str] = ()) -> Suggestion:
    others = {it.casefold(): it for it in (guess.text, *runners_up, *guess.alternatives)}
    alternatives = tuple(it for key, it in others.items() if key != text.casefold())[:2]
    return replace(guess, text=text, meaning=meaning_of(text), confidence=confidence, alternatives=alternatives)


def _is_doubtful(
    guess: Suggestion, reading: Reading | None, site: Site, own_words: Sequence[str], cues: Sequence[str]
) -> bool:
    """Tells whether the source leaves a guess open, or speaks against it. `own_words` are the control's own name."""
    if reading and reading.is_supported:
        return False
    is_open = reading and (not reading.is_clear or (reading.is_vague and (site.in_row or site.handler)))
    if reading and is_open and _says(guess.text, reading.label):
        return True
    # Its name, or the one call that it makes, is of another action: `forward()` behind a reply arrow.
    called = (
        (word for name in site.handler for word in telling_words(name)) if len(site.handler) <= _SHORT_HANDLER else ()
    )
    actions = {meaning_of(word) for word in (*own_words, *called)} - _NOT_TELLING
    if actions and guess.meaning not in actions:
        return True
    is_grounded = reading or _stems(content_words(guess.text)) & _stems(cues)
    return not is_grounded and any(len(word) > 3 for word in own_words)
