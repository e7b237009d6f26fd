"""Measures how often the catalogue words a label as some app's translator did.

python -m benchmarks.translations FILE

FILE is tab-separated, with the columns english, language and text: one row for each wording that translators used.
"""

import csv
import sys
from collections import Counter, defaultdict
from pathlib import Path

from a11y_assist.language.catalogue import translate


def main() -> None:
    wordings: dict[tuple[str, str], set[str]] = defaultdict(set)
    with Path(sys.argv[1]).open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            wordings[row["english"], row["language"]].add(row["text"].casefold())
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for (english, language), theirs in wordings.items():
        exact, shown = (translate(english, language, plainer=plainer) or "" for plainer in (False, True))
        for row_name in (language, "all"):
            counts[row_name].update(
                labels=1,
                translated=bool(exact),
                matching=exact.casefold() in theirs,
                plainer=bool(shown and not exact),
                plainer_matching=not exact and shown.casefold() in theirs,
            )
    for name, count in sorted(counts.items(), key=lambda item: item[0] == "all"):
        print(
            f"{name}: {count['translated']} of {count['labels']} labels translated, "
            f"{count['matching'] / count['translated']:.1%} as a translator did; "
            f"{count['plainer']} more get a plainer label, of which {count['plainer_matching']} match"
        )


if __name__ == "__main__":
    main()
