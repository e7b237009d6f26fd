"""Times `fix --static` on a generated project that has all four toolkits, against just reading its files.

python -m benchmarks.static_fix [--files N]

One file in five builds a user interface, and one of those in four has a nameless icon button.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

_ICONS = ("delete", "share", "search", "settings", "edit", "refresh", "add", "pets")
_LINES = 40  # of filler functions, which makes a file about 4 kB
_ANDROID = 'xmlns:android="http://schemas.android.com/apk/res/android"'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--files", type=int, default=5000)
    count = parser.parse_args().files
    with tempfile.TemporaryDirectory() as scratch:
        write_project(Path(scratch), count)
        start = time.process_time()
        size = sum(len(path.read_bytes()) for path in Path(scratch).rglob("*") if path.is_file())
        reading, before, start = time.process_time() - start, os.times(), time.perf_counter()
        command = [sys.executable, "-m", "a11y_assist", "fix", scratch, "--static", "--format", "json"]
        sites = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["sites"]
        wall, cpu = time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])
    print(f"{count:,} files, {size / 2**20:.0f} MB: {len(sites)} sites, {sum(it['patched'] for it in sites)} patched")
    print(f"{wall:.1f} s, {cpu:.1f} s of CPU: {cpu / reading:.0f} times as long as reading the files")
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"{peak / 1e6:.0f} MB of memory at most")


def write_project(folder: Path, source_files: int) -> Path:
    for name, text in (dict(map(_file, range(source_files))) | _resources()).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def _file(number: int) -> tuple[str, str]:
    toolkit, has_interface, nameless = number % 4, number % 5 == 0, number // 20 % 4 == 0
    icon, name = _ICONS[number // 80 % len(_ICONS)], f"Part{number}"

    def filler(line: str) -> str:
        return "".join(line.replace("#", str(it)) + "\n" for it in range(_LINES))

    if toolkit == 0 and has_interface:
        label = "" if nameless else 'android:contentDescription="@string/s1"'
        views = filler(
            '<TextView android:id="@+id/text#" android:layout_width="match_parent" android:text="@string/s#"/>'
        )
        button = f'<ImageButton android:id="@+id/{icon}{number}" android:src="@drawable/ic_{icon}" {label}/>'
        return f"app/src/main/res/layout/part{number}.xml", f"<LinearLayout {_ANDROID}>{views}{button}</LinearLayout>"
    if toolkit <= 1:
        label = "null" if nameless else "stringResource(R.string.s1)"
        button = (
            f"@Composable\nfun {name}() = IconButton({{ go() }}) {{ Icon(Icons.Filled.{icon.title()}, {label}) }}\n"
        )
        code = filler("fun total#(rows: List<Row>): Int = rows.filter { it.size > # }.sumOf { it.size * it.price }")
        return f"app/src/main/java/p{number % 50}/{name}.kt", f"package shop\n{code}{button * has_interface}"
    if toolkit == 2:
        label = "" if nameless else "tooltip: 'Open', "
        button = f"Widget part() => IconButton({label}icon: Icon(Icons.{icon}), onPressed: go);\n"
        code = filler("int total#(List<Row> rows) => rows.where((it) => it.size > #).fold(0, (a, b) => a + b.price);")
        return f"flutter/lib/p{number % 50}/{name}.dart", code + button * has_interface
    label = "" if nameless else ' accessibilityLabel="Open"'
    button = f'const {name} = () => <Pressable onPress={{go}}{label}><Icon name="{icon}" /></Pressable>;\n'
    code = filler("const total# = (rows: Row[]) => rows.filter(it => it.size > #).reduce((a, b) => a + b.price, 0);")
    return (
        f"native/p{number % 50}/{name}.tsx",
        f"import {{ Pressable }} from 'react-native';\n{code}{button * has_interface}",
    )


def _resources() -> dict[str, str]:
    strings = "".join(f'<string name="s{it}">This is the text with number {it}</string>\n' for it in range(2000))
    folders = ("values", "values-de", "values-fr", "values-ja", "values-sv")
    files = {f"app/src/main/res/{folder}/strings.xml": f"<resources>\n{strings}</resources>\n" for folder in folders}
    return files | {"app/build.gradle": "namespace 'com.shop'", "flutter/pubspec.yaml": "", "native/package.json": "{}"}


if __name__ == "__main__":
    main()
