"""Reads and writes a11y-assist.toml: which rules count and how much, what is suppressed, and the team's labels."""

import os
import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import astuple, dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from a11y_assist.errors import BadInput
from a11y_assist.identity.icon_hash import ICON_HASH
from a11y_assist.identity.locators import Selector
from a11y_assist.labels.team import TeamLabel
from a11y_assist.language.words import spoken
from a11y_assist.results import Finding, Severity, Standard
from a11y_assist.rules import RETIRED_RULES, RULES
from a11y_assist.screen import Element
from a11y_assist.storage import read_text, require_format, write_atomically

CONFIG_FILE = Path("a11y-assist.toml")
CONFIG_FORMAT = 1

_SELECTOR_KEYS = ("id", "place", "look", "beside")  # in the order of Selector's fields
_SUPPRESSION_KEYS = ("rule", "reason", "id", "fingerprint")
_FILL_KEYS = ("id", "hint", "env", "text")
_SETTINGS = (*Severity, "on", "off")
_FOLLOWS = {
    "unknown-density": "small-target",
    "lost-label": "missing-label",
    "missing-screenshot": "text-contrast",
    "wrong-screenshot": "text-contrast",
}
"""Rules that take another's setting, unless they have their own."""


@dataclass(frozen=True, slots=True)
class Suppression:
    """One rule on one element, which is given by its id or by the finding's fingerprint."""

    rule: str
    reason: str
    id: str = ""
    fingerprint: str = ""

    def covers(self, finding: Finding) -> bool:
        ids = "", finding.locator.element, finding.resource_id.rpartition(":id/")[2]
        return finding.rule == self.rule and self.id in ids and self._has_fingerprint_of(finding)

    def _has_fingerprint_of(self, finding: Finding) -> bool:
        if (former := finding.former) and self.fingerprint == former.value:
            return former.heading.casefold() in self.reason.casefold()
        return self.fingerprint in ("", finding.fingerprint)


@dataclass(frozen=True)
class Config:
    """A team's choices, as plain data that can be sent to a worker process."""

    severities: Mapping[str, Severity] = field(default_factory=dict)
    on: frozenset[str] = frozenset()
    """Giving a rule a severity turns it on too."""
    off: frozenset[str] = frozenset()
    suppressions: tuple[Suppression, ...] = ()
    labels: tuple[TeamLabel, ...] = ()
    standard: Standard = Standard.ANDROID

    def with_standard(self, name: str | None) -> "Config":
        """Lets an option, where one is given, override the file's standard."""
        return replace(self, standard=_standard(name, "The standard option")) if name else self

    def filter(self, findings: Iterable[Finding]) -> tuple[tuple[Finding, ...], tuple[Finding, ...]]:
        """Splits findings into those to report and those to hide, at the team's severities."""
        shown, hidden = [], []
        for finding in findings:
            setting = finding.rule if finding.rule in self.on else _FOLLOWS.get(finding.rule, finding.rule)
            if severity := self.severities.get(finding.rule) or self.severities.get(setting):
                finding = replace(finding, severity=severity)
            if suppression := next((item for item in self.suppressions if item.covers(finding)), None):
                hidden.append(replace(finding, hidden_by=f"suppressed: {suppression.reason}"))
            else:
                shown.append(self._with_migration_advice(finding))
        return tuple(shown), tuple(hidden)

    def _with_migration_advice(self, finding: Finding) -> Finding:
        if not (finding.former and any(item.fingerprint == finding.former.value for item in self.suppressions)):
            return finding
        advice = f"The suppression of {finding.former.value} fits many screens. If it means this one, change it to"
        return replace(finding, message=f"{finding.message} {advice} {finding.fingerprint}.", former=None)


@dataclass(frozen=True, slots=True)
class Fill:
    """What `explore` types into a field, which is given by its id or its hint."""

    id: str
    hint: str
    value: str = field(repr=False)

    def is_for(self, element: Element) -> bool:
        inner = (part.text for child in element.children for part in child.walk())  # Compose puts the label there
        hints = element.hint, element.description, *inner
        return self.id in ("", element.id_name) and self.hint.casefold() in ("", *map(str.casefold, hints))


@dataclass(frozen=True)
class ExploreConfig:
    """It is no part of Config, so that its values are never sent to a worker or a cluster."""

    fills: tuple[Fill, ...] = ()
    allow: frozenset[str] = frozenset()
    """Ids and labels, in lower case, of the controls to tap whatever they seem to do."""
    avoid: frozenset[str] = frozenset()


def load_config(path: Path | None = None) -> Config:
    """Loads the file at `path`. Without one it loads the current folder's a11y-assist.toml, or else the defaults."""
    if path is None and not CONFIG_FILE.exists():
        return Config()
    path = path or CONFIG_FILE
    stored = _read(path)
    settings = dict(_rule_settings(stored.get("rules", {}), f"{path}, [rules]"))
    settings = {rule: "off" for rule, leader in _FOLLOWS.items() if settings.get(leader) == "off"} | settings
    return Config(
        severities={rule: Severity(setting) for rule, setting in settings.items() if setting not in ("on", "off")},
        on=frozenset(rule for rule, setting in settings.items() if setting != "off"),
        off=frozenset(rule for rule, setting in settings.items() if setting == "off"),
        suppressions=tuple(_suppression(*table) for table in _tables(stored, "suppress", _SUPPRESSION_KEYS, path)),
        labels=tuple(_label(*table) for table in _tables(stored, "label", (*_SELECTOR_KEYS, "text", "rejected"), path)),
        standard=_standard(stored.get("standard", Standard.ANDROID), str(path)),
    )


def load_explore_config(path: Path | None = None) -> ExploreConfig:
    """Loads what `explore` alone reads of the same file. A value that names an unset variable is an error."""
    if path is None and not CONFIG_FILE.exists():
        return ExploreConfig()
    path = path or CONFIG_FILE
    stored, where = _read(path), f"{path}, [explore]"
    if not isinstance(lists := stored.get("explore", {}), dict):
        raise BadInput(f'{where}: this should be a table, with lines such as avoid = ["Sync"].')
    for key, names in lists.items():
        _require_known(key, ("allow", "avoid"), "key", where)
        if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
            raise BadInput(f'{where}: {key} should be a list of ids or labels, such as ["sync_button", "Sync"].')
    tables = zip(_tables(stored, "fill", _FILL_KEYS, path), stored.get("fill", []), strict=False)
    return ExploreConfig(
        tuple(_fill(values, as_written.get("text", ""), place) for (values, place), as_written in tables),
        **{key: frozenset(_bare_id(name.strip()).casefold() for name in names) for key, names in lists.items()},
    )


def _read(path: Path) -> dict[str, Any]:
    try:
        stored = tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadInput(f"{path} is not valid TOML: {error}. Mend that line.") from error
    require_format(stored.get("format", CONFIG_FORMAT), CONFIG_FORMAT, path)
    for key in stored:
        _require_known(key, ("format", "standard", "rules", "suppress", "label", "explore", "fill"), "key", str(path))
    return stored


def save_label(path: Path, label: TeamLabel) -> None:
    import tomlkit  # slow to import, and only `review` writes

    if path.exists():
        load_config(path)  # it may have been edited meanwhile
    text = read_text(path) if path.exists() else f"format = {CONFIG_FORMAT}\n"
    document = tomlkit.parse(text.replace("\r\n", "\n"))
    values = {"text": label.text, "rejected": label.rejected} | dict(
        zip(_SELECTOR_KEYS, astuple(label.selector), strict=True)
    )
    labels = document.setdefault("label", tomlkit.aot())
    entry = tomlkit.inline_table() if isinstance(labels, tomlkit.items.Array) else tomlkit.table()
    entry.update({key: value for key, value in values.items() if value})
    if not isinstance(labels, tomlkit.items.Array):
        entry.trivia.indent = "\n"
    labels.append(entry)
    write_atomically(path, tomlkit.dumps(document).replace("\n", "\r\n" if "\r\n" in text else "\n").encode())


def _standard(value: object, where: str) -> Standard:
    name = str(value).strip().lower()
    _require_known(name, list(Standard), "standard", where)
    return Standard(name)


def _rule_settings(table: object, where: str) -> Iterator[tuple[str, str]]:
    if not isinstance(table, dict):
        raise BadInput(f'{where}: this should be a table, with lines such as small-target = "warning".')
    if "standard" in table:
        raise BadInput(f"{where}: standard is not a rule. Move its line to the top of the file, above [rules].")
    for rule, value in table.items():
        _require_rule(rule, where)
        setting = ("on" if value else "off") if isinstance(value, bool) else str(value).strip().lower()
        _require_known(setting, _SETTINGS, f"setting for {rule}", where)
        yield rule, setting


def _tables(
    stored: dict[str, Any], name: str, keys: Collection[str], path: Path
) -> Iterator[tuple[dict[str, str], str]]:
    """Yields each [[name]] table, and the words that point a reader to it."""
    tables = stored.get(name, [])
    if not (isinstance(tables, list) and all(isinstance(table, dict) for table in tables)):
        raise BadInput(f"{path}: start each {name} entry with [[{name}]], in double brackets.")
    for number, table in enumerate(tables, 1):
        where = f"{path}, [[{name}]] number {number}"
        for key, value in table.items():
            _require_known(key, keys, "key", where)
            if not isinstance(value, str):
                raise BadInput(f"{where}: {key} should be text. Put it in quotes.")
        values = {key: value.strip() for key, value in table.items()}
        if "id" in values:
            values["id"] = _bare_id(values["id"])
        yield values, where


def _bare_id(name: str) -> str:
    return name.rpartition(":id/")[2].removeprefix("@+id/").removeprefix("@id/")


def _fill(values: dict[str, str], text: str, where: str) -> Fill:
    """No message quotes the value."""
    if not (values.get("id") or values.get("hint")):
        raise BadInput(f"{where}: no field is named. Add its id or its hint.")
    if bool(text) == bool(variable := values.get("env")):
        raise BadInput(f'{where}: give the value in one way, as env = "VARIABLE" or as text = "value".')
    if variable and not (text := os.environ.get(variable, "")):
        raise BadInput(f"{where}: the environment variable {variable} is not set. Set it to the field's value.")
    if not (text.isascii() and text.isprintable()):
        raise BadInput(f"{where}: adb can type only printable ASCII. Use another value, or sign in by hand first.")
    return Fill(values.get("id", ""), values.get("hint", ""), text)


def _suppression(values: dict[str, str], where: str) -> Suppression:
    if not values.get("rule"):
        raise BadInput(f'{where}: the rule is missing. Add a line such as rule = "small-target".')
    _require_rule(values["rule"], where)
    if not (values.get("id") or values.get("fingerprint")):
        raise BadInput(f"{where}: no element is named. Add its id, or the finding's fingerprint.")
    if not values.get("reason"):
        raise BadInput(f'{where}: a reason is required. Add reason = "why this is acceptable".')
    return Suppression(**values)


def _label(values: dict[str, str], where: str) -> TeamLabel:
    text, rejected = spoken(values.pop("text", "")), values.pop("rejected", "")
    selector = Selector(*(values.get(key, "") for key in _SELECTOR_KEYS))
    if not selector.element:
        raise BadInput(f"{where}: no control is named. Add its id, or let `a11y-assist review` write the entry.")
    if not (text or rejected):
        raise BadInput(f'{where}: the label is missing. Add a line such as text = "Search".')
    if selector.icon_hash and not ICON_HASH.fullmatch(selector.icon_hash):
        raise BadInput(f"{where}: look is damaged. Delete the entry and run `a11y-assist review` again.")
    return TeamLabel(selector, text, rejected)


def _require_rule(rule: str, where: str) -> None:
    if rule not in RETIRED_RULES:
        _require_known(rule, RULES, "rule", where)


def _require_known(word: str, known: Collection[str], what: str, where: str) -> None:
    if word not in known:
        nearest = get_close_matches(word.lower(), known, n=1)
        advice = f'Did you mean "{nearest[0]}"?' if nearest else f"Use one of: {', '.join(known)}."
        raise BadInput(f'{where}: unknown {what} "{word}". {advice}')
