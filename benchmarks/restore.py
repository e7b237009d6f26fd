"""Strips the labels from real apps' icon buttons, and measures how many `fix --static` puts back.

python -m benchmarks.restore APP_FOLDER... [--list FILE] [--without-strings]

Each app is copied first. `--list` writes every stripped label and every patch as JSON lines, to be judged.
`--without-strings` also hides the strings that only those labels used, and writes nothing.
"""

import argparse
import json
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from lxml import etree

from a11y_assist.fix import SourceIndex
from a11y_assist.fix.naming import Namer
from a11y_assist.fix.plan import Outcome, Plan, Planner
from a11y_assist.fix.project import Project
from a11y_assist.language.meanings import content_words
from a11y_assist.pipeline import Pipeline, Settings
from benchmarks.stripping import forget_unused_strings, strip_labels

_FRAMEWORK = Path("/usr/share/android-framework-res/framework-res.apk")
_ANDROID = 'xmlns:android="http://schemas.android.com/apk/res/android"'
_COLUMNS = ("stripped", "found", "same words", "same and patched", "patches", "broken", "second run")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("apps", nargs="+", type=Path)
    parser.add_argument("--list", type=Path)
    parser.add_argument("--without-strings", action="store_true")
    arguments = parser.parse_args()
    namer, total, rows = Namer(Pipeline(Settings()).predictor, ()), Counter[str](), list[dict[str, object]]()
    print(f"| app | {' | '.join(_COLUMNS)} | aapt2 |\n{'|---' * (len(_COLUMNS) + 2)}|")
    for app in arguments.apps:
        with tempfile.TemporaryDirectory() as scratch:
            root = shutil.copytree(app, Path(scratch, app.name), symlinks=True, ignore=shutil.ignore_patterns(".git"))
            counts, linked = _measure(root, namer, rows, without_strings=arguments.without_strings)
        total += counts
        print(f"| {app.name} | {' | '.join(str(counts[name]) for name in _COLUMNS)} | {linked} |", flush=True)
    print(f"| all | {' | '.join(str(total[name]) for name in _COLUMNS)} | |")
    if arguments.list:
        arguments.list.write_text("".join(json.dumps(row) + "\n" for row in rows))


def _measure(
    root: Path, namer: Namer, rows: list[dict[str, object]], *, without_strings: bool
) -> tuple[Counter[str], str]:
    stripped = strip_labels(root)
    before = Project(SourceIndex(root))
    strings = {site.strings: site.strings.entries for site in before.sites}
    forget_unused_strings(strings, stripped if without_strings else ())
    plan = _plan(before, namer)
    counts = Counter(stripped=len(stripped), patches=sum(not it.reason for it in plan.outcomes))
    developers: dict[int, str] = {}
    for label in stripped:
        near = [it for it in plan.outcomes if label.is_at(it.source_lines[0])]
        same = [it for it in near if it.site and _says(it, label.wordings(strings[it.site.strings]))]
        counts.update(
            {"found": bool(near), "same words": bool(same), "same and patched": any(not it.reason for it in same)}
        )
        developers |= {id(it): label.label for it in near}
        if not near:
            rows.append({"at": f"{label.path.relative_to(root.parent)}:{label.lines.start}", "developer": label.label})
    rows += (_row(it, root, developers.get(id(it))) for it in plan.outcomes if not it.reason or id(it) in developers)
    if without_strings:
        return counts, ""
    plan.patch.write()
    again = _plan(after := Project(SourceIndex(root)), namer)
    counts["broken"] = len(set(after.problems) - set(before.problems))
    counts["second run"] = sum(not it.reason for it in again.outcomes)
    return counts, _link(plan, root.parent)


def _plan(project: Project, namer: Namer) -> Plan:
    return Planner(project, namer, with_guesses=True, to_write=True).from_source()


def _says(outcome: Outcome, wordings: set[tuple[str, ...]]) -> bool:
    given = zip(outcome.labels, outcome.entries, strict=False)
    return any(suggestion and content_words(entry.text) in wordings for suggestion, entry in given)


def _row(outcome: Outcome, root: Path, developer: str | None) -> dict[str, object]:
    assert outcome.site
    site = outcome.site
    return {
        "at": f"{site.file.path.relative_to(root.parent)}:{site.line}",
        "developer": developer,
        "labels": [entry.text for entry in outcome.entries],
        "confidence": [round(label.confidence, 2) for label in outcome.labels if label],
        "reason": outcome.reason,
        "icons": [icon.name for icon in site.icons],
        "id": site.id,
        "handler": site.handler,
        "code": outcome.code[0].code,
    }


def _link(plan: Plan, scratch: Path) -> str:
    """Compiles each patched file, then links each module's strings with a layout that names those that were used.

    The app's own layouts cannot be linked without the resources of its libraries.
    """
    modules: dict[Path, list[Outcome]] = {}
    for outcome in plan.outcomes:
        table = outcome.site and outcome.site.strings.file
        if not outcome.reason and table and table.path.parent.parent.name == "res":
            modules.setdefault(table.path.parent, []).append(outcome)
    if not modules or not (shutil.which("aapt2") and _FRAMEWORK.exists()):
        return "not run" if modules else ""
    for values, outcomes in modules.items():
        res = Path(tempfile.mkdtemp(dir=scratch))
        translated = {
            it.path.parent for it in plan.translations if it.translated and it.path.parents[1] == values.parent
        }
        for folder in {values, *translated}:
            (res / folder.name).mkdir()
            (res / folder.name / "strings.xml").write_bytes(_plain_strings(folder))
        views = (f'<View android:tag="@string/{entry.key}"/>' for it in outcomes for entry in it.entries)
        (res / "layout").mkdir()
        (res / "layout/used.xml").write_text(f"<merge {_ANDROID}>{''.join(views)}</merge>")
        (manifest := scratch / "AndroidManifest.xml").write_text('<manifest package="a.b"/>')
        layouts = {it.site.file.path for it in outcomes if it.site and it.site.file.path.suffix == ".xml"}
        for command in (
            ["compile", "--legacy", "-o", scratch, res / "layout/used.xml", *layouts],
            ["compile", "--legacy", "-o", scratch / "res.zip", "--dir", res],
            ["link", "-I", _FRAMEWORK, "--manifest", manifest, "-o", scratch / "app.apk", scratch / "res.zip"],
        ):
            if (done := subprocess.run(["aapt2", *map(str, command)], capture_output=True, text=True)).returncode:
                return next(line for line in done.stderr.splitlines() if "error" in line)
    return "links"


def _plain_strings(folder: Path) -> bytes:
    """Gathers a folder's strings, less those that refer to other resources."""
    found = (it for path in folder.glob("*.xml") for it in etree.parse(path).iterfind("string"))
    plain = (it for it in found if not (it.text or "").lstrip().startswith(("@", "?")))
    return b"<resources>%s</resources>" % b"".join(etree.tostring(it, with_tail=False) for it in plain)


if __name__ == "__main__":
    main()
