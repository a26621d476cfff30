"""Reads gcovr's JSON summary on standard input, and prints the share of lines run in each folder of src/."""

import json
import sys
from collections import Counter

WANTED = 0.9


def main() -> int:
    run: Counter[str] = Counter()
    lines: Counter[str] = Counter()
    for file in json.load(sys.stdin)["files"]:
        parts = file["filename"].split("/")[:-1]
        for folder in ("/".join(parts[: 3 if parts[1] == "engines" else 2]), "src"):
            run[folder] += file["line_covered"]
            lines[folder] += file["line_total"]
    for folder in sorted(lines, key=lambda name: (name == "src", name)):
        print(f"{folder:24} {run[folder]:6} of {lines[folder]:6} {run[folder] / lines[folder]:7.1%}")
    return 0 if run["src"] >= WANTED * lines["src"] else 1


if __name__ == "__main__":
    sys.exit(main())
