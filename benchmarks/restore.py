"""Strips the labels from real apps' icon buttons, and measures how many `fix --static` puts back.

python -m benchmarks.restore APP_FOLDER... [--list FILE]

Each app is copied first. `--list` writes every stripped label and every patch as JSON lines, to be judged.
"""

import argparse
import json
import re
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
from benchmarks.stripping import Stripped, strip_labels

_FRAMEWORK = Path("/usr/share/android-framework-res/framework-res.apk")
_ANDROID = 'xmlns:android="http://schemas.android.com/apk/res/android"'
_COLUMNS = ("stripped", "found", "same words", "same and patched", "patches", "broken", "second run")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("apps", nargs="+", type=Path)
    parser.add_argument("--list", type=Path)
    arguments = parser.parse_args()
    namer, total, rows = Namer(Pipeline(Settings()).predictor, ()), Counter[str](), list[dict[str, object]]()
    print(f"| app | {' | '.join(_COLUMNS)} | aapt2 |\n{'|---' * (len(_COLUMNS) + 2)}|")
    for app in arguments.apps:
        with tempfile.TemporaryDirectory() as scratch:
            root = shutil.copytree(app, Path(scratch, app.name), symlinks=True, ignore=shutil.ignore_patterns(".git"))
            counts, linked = _measure(root, namer, rows)
        total += counts
        print(f"| {app.name} | {' | '.join(str(counts[name]) for name in _COLUMNS)} | {linked} |", flush=True)
    print(f"| all | {' | '.join(str(total[name]) for name in _COLUMNS)} | |")
    if arguments.list:
        arguments.list.write_text("".join(json.dumps(row) + "\n" for row in rows))


def _measure(root: Path, namer: Namer, rows: list[dict[str, object]]) -> tuple[Counter[str], str]:
    stripped = strip_labels(root)
    before, plan = _plan(root, namer)
    counts = Counter(stripped=len(stripped), patches=sum(not it.reason for it in plan.outcomes))
    developers: dict[int, str] = {}
    for label in stripped:
        near = [
            it
            for it in plan.outcomes
            if it.source_lines[0].path == label.path and it.source_lines[0].line in label.lines
        ]
        same = [it for it in near if _says_the_same(it, label)]
        counts.update(
            {"found": bool(near), "same words": bool(same), "same and patched": any(not it.reason for it in same)}
        )
        developers |= {id(it): label.label for it in near}
        if not near:
            rows.append({"at": f"{label.path.relative_to(root.parent)}:{label.lines.start}", "developer": label.label})
    rows += (_row(it, root, developers.get(id(it))) for it in plan.outcomes if not it.reason or id(it) in developers)
    plan.patch.write()
    after, again = _plan(root, namer)
    counts["broken"] = len({*after.unparsed, *after.index.problems} - {*before.unparsed, *before.index.problems})
    counts["second run"] = sum(not it.reason for it in again.outcomes)
    return counts, _link(plan, root.parent)


def _plan(root: Path, namer: Namer) -> tuple[Project, Plan]:
    project = Project(SourceIndex(root))
    return project, Planner(project, namer, with_guesses=True, to_write=True).from_source()


def _says_the_same(outcome: Outcome, label: Stripped) -> bool:
    """Tells whether a site gets one of the developer's own strings, or one with the same words."""
    assert outcome.site
    strings = outcome.site.strings.entries
    quoted = re.findall(r"""["']([^"']+)["']""", label.label)
    steps = [path.split(".") for path in re.findall(r"[\w.]+", label.label)]
    keys = {".".join(path[start:]) for path in steps for start in range(len(path))}
    theirs = {content_words(strings.get(it, it)) for it in (label.label, *quoted, *keys & strings.keys())}
    given = zip(outcome.labels, outcome.entries, strict=False)
    return any(suggestion and content_words(entry.text) in theirs for suggestion, entry in given)


def _row(outcome: Outcome, root: Path, developer: str | None) -> dict[str, object]:
    assert outcome.site
    site = outcome.site
    return {
        "at": f"{site.file.path.relative_to(root.parent)}:{site.line}",
        "developer": developer,
        "labels": [entry.text for entry in outcome.entries],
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
        translated = {it.path.parent for it in plan.translations if it.path.parent.parent == values.parent}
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
