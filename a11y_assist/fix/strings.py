"""Finds or adds the string resource for each label, and checks that it is in the module's language."""

from collections import Counter, defaultdict
from functools import cache
from itertools import count
from pathlib import Path

from a11y_assist.fix.patch import Patch
from a11y_assist.fix.resources import Resources
from a11y_assist.fix.xml_file import XmlFile, string_element, string_name
from a11y_assist.language.detection import ENGLISH, detect_language, script_of
from a11y_assist.results import Suggestion

# Set by judgement: a script with fewer of the letters is taken for product names.
_SCRIPT_SHARE = 0.2


class Strings:
    def __init__(self, resources: Resources, patch: Patch) -> None:
        self._resources, self._patch = resources, patch
        self._added: dict[Path, dict[str, str]] = defaultdict(dict)
        self._names: dict[str, str] = {}
        self._files: dict[Path, XmlFile] = {}

    def reference(self, label: str, element: str, layout: XmlFile) -> str:
        """Returns `@string/name` for a label. Only the layout's module is searched: others may be out of its reach."""
        home = self._resources.home_of(layout.path.parent.parent)
        known = self._resources.strings(home) | self._added[home]
        name = next((name for name, text in known.items() if text == label), None)
        if name is None:
            name = self._new_name(label, element)
            self._added[home][name] = label
            self._patch.add_string(self._file(home, layout), string_element(name, label))
        return f"@string/{name}"

    def untranslated(self) -> dict[Path, list[str]]:
        """Returns the new strings that each of the project's translations now lacks."""
        return {
            folder: list(added)
            for home, added in self._added.items()
            for folder, language in sorted(self._resources.translations(home).items())
            if added and not (language == "en" and "-r" in folder.name)  # a regional English falls back on it
        }

    def _new_name(self, label: str, element: str) -> str:
        """Picks a name that no module uses, as one module's string overrides another's of the same name."""
        stem = string_name(label, element)
        names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        return next(
            name
            for name in names
            if not self._resources.has_string(name) and self._names.setdefault(name, label) == label
        )

    def _file(self, home: Path, layout: XmlFile) -> XmlFile:
        if home not in self._files:
            usable = {file.path: file for file in self._resources.values.get(home, []) if file.editable}
            paths = (home / ("strings.xml" if number == 1 else f"strings_{number}.xml") for number in count(1))
            path = next(path for path in paths if path in usable or not path.exists())
            self._files[home] = usable.get(path) or self._patch.create_strings_file(path, like=layout)
        return self._files[home]


def fits_language(label: Suggestion, home: Path, resources: Resources) -> bool:
    english, scripts = _language_of(home, resources)
    used = _scripts(label.text)
    if scripts and used and not scripts & used.keys():
        return False
    return english or label.language != ENGLISH


@cache
def _language_of(home: Path, resources: Resources) -> tuple[bool, frozenset[str]]:
    """Tells whether the strings are English, and the scripts that they are written in."""
    strings = resources.strings(home)
    text = " ".join(strings.values())
    letters = _scripts(text)
    scripts = frozenset(script for script, count in letters.items() if count >= _SCRIPT_SHARE * letters.total())
    if len(scripts) > 1:  # product names and placeholders are Latin in any language
        scripts -= {"LATIN"}
    if stated := resources.stated_language(home):
        return stated == ENGLISH, scripts
    in_english = resources.strings(home.with_name("values-en"))
    differing = sum(strings.get(name, words) != words for name, words in in_english.items())
    return differing <= len(in_english) / 2 and detect_language(text) in (None, ENGLISH), scripts


def _scripts(text: str) -> Counter[str]:
    """Counts a text's letters by script. Japanese mixes kana with Chinese characters, so those count as one."""
    return Counter(script.name.replace("JAPANESE", "CJK") for script in map(script_of, text) if script)
