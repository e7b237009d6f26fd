"""Chooses the language of a screen's suggestions, and words them in it."""

from dataclasses import replace

from a11y_assist.language.catalogue import APP_LANGUAGE, catalogue_language, translate
from a11y_assist.language.detection import ENGLISH, language_of_locale
from a11y_assist.results import Origin, Suggestion
from a11y_assist.screen import Screen


def language_for(screen: Screen, wanted: str | None) -> str:
    """Returns the locale to suggest in. By default that is the app's only where the device's locale is known."""
    locale = screen.state.locale
    if wanted != APP_LANGUAGE and (wanted or not locale):
        return wanted or ENGLISH
    language = screen.language or ENGLISH
    return locale if locale and language_of_locale(locale) == language else language  # the locale names the script


def translated(suggestion: Suggestion, locale: str) -> Suggestion:
    """Translates a guess, if need be as a plainer label. The team's words and the screen's stay as they are."""
    guessed = suggestion.language == ENGLISH and not suggestion.copied and suggestion.origin is not Origin.TEAM
    if locale == ENGLISH or not guessed or not (text := translate(suggestion.text, locale, plainer=True)):
        return suggestion
    others = dict.fromkeys(translate(other, locale, plainer=True) or text for other in suggestion.alternatives)
    alternatives = tuple(other for other in others if other != text)
    return replace(suggestion, text=text, language=catalogue_language(locale), alternatives=alternatives)
