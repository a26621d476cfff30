"""Checks that includes run one way and in no cycle, as ARCHITECTURE.md describes."""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# Plain data and exceptions, which every layer speaks.
VOCABULARY = {f"luoshu/{name}.hpp" for name in ("diagnostic", "error", "files", "grid", "spec", "options", "link")}
VOCABULARY.add("luoshu/drawing.hpp")
# Each uses those before it, but none beside it.
STACK = ["base", "model", "analysis", "reason", "engines", "plan journal exec", "upgrade", "verbs", "make"]
BELOW = {layer: set(" ".join(STACK[:height]).split()) for height, level in enumerate(STACK) for layer in level.split()}
BELOW["read"] = BELOW["write"] = BELOW["reason"] | {"luoshu/io.hpp"}
BELOW["api"] = {*BELOW, "luoshu/io.hpp", "luoshu/luoshu.hpp"}
BELOW["door"] = {"base", "luoshu/json.hpp"}

NOT_IN_ENGINES = {"mutex", "chrono", "fstream", "iostream", "filesystem", "cstdio", "unistd.h"}
THREADS = {"thread", "future"}
MAY_START_THREADS = {"src/exec/threads.cpp", "src/verbs/cluster.cpp"}
# Besides the catalogue, `explain` wants what only `search` has: its schedule.
MAY_NAME_ENGINES = {"src/plan/catalogue.cpp", "src/api/explain.cpp"}
OPENS_OLD_JOURNALS = "src/verbs/stored.cpp"
VERSION_1 = re.compile(r"\bv1::|(version|release|journal|format)[ _-]1\b", re.IGNORECASE)


def includes(path: Path) -> list[tuple[str, str]]:
    return re.findall(r'^#include ([<"])(.+?)[>"]', path.read_text(), re.MULTILINE)


def allowed(name: str, quote: str, header: str) -> bool:
    parts, target = name.split("/"), header.split("/")
    if parts[0] != "src":
        return quote == "<" or (parts[0] == "apps" and target[0] in ("cli", parts[1]))
    if quote == "<" and target[0] != "luoshu":
        if header in THREADS:
            return name in MAY_START_THREADS
        return parts[1] != "engines" or header not in NOT_IN_ENGINES
    if target[0] == "engines" and len(target) > 2:
        return name in MAY_NAME_ENGINES or parts[1] == "upgrade" or parts[1:3] == target[:2]
    if target[0] == "upgrade":
        return parts[1] == "upgrade" or name == OPENS_OLD_JOURNALS
    return header in VOCABULARY or bool({header, target[0]} & (BELOW[parts[1]] | {parts[1]}))


def faults_in(name: str) -> Iterator[str]:
    for quote, header in includes(ROOT / name):
        if not allowed(name, quote, header):
            yield f"{name} must not include {header}"
    if re.search(r"\.(get_[su]i|fits_[su]long_p)\(", (ROOT / name).read_text()):
        yield f"{name} converts through `long`; use to_wide, to_value or low_word"
    if (
        not name.startswith("src/upgrade/")
        and name != OPENS_OLD_JOURNALS
        and VERSION_1.search((ROOT / name).read_text())
    ):
        yield f"{name} knows of version 1, which belongs in src/upgrade/"


def cycles(names: list[str]) -> Iterator[str]:
    """A header and its source file count as one."""
    uses: dict[str, set[str]] = {}
    for name in names:
        module = name.split("/", 1)[1].rsplit(".", 1)[0]
        uses.setdefault(module, set()).update(
            {header.rsplit(".", 1)[0] for _, header in includes(ROOT / name)} - {module}
        )
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        yield f"these files include each other: {' <- '.join(error.args[1])}"


def main() -> int:
    tops = ("include", "src", "apps", "python")
    names = sorted(path.relative_to(ROOT).as_posix() for top in tops for path in (ROOT / top).rglob("*.[ch]pp"))
    faults = [*(fault for name in names for fault in faults_in(name)), *cycles(names)]
    print("\n".join(faults) or f"the includes of {len(names)} files keep to the layers")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
