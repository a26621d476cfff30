"""Brings po/zh.po up to date with the messages in the code, and compiles it into src/base/chinese.inc.

With a folder as its argument, it writes both there and leaves the project's own alone.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import polib

ROOT = Path(__file__).resolve().parent.parent
CATALOGUE = "po/zh.po"
COMPILED = "src/base/chinese.inc"


def extract(template: Path) -> None:
    """Each message is a call of `tell` or `phrase`. Its code becomes gettext's context."""
    sources = sorted(
        str(path.relative_to(ROOT)) for top in ("src", "apps", "python") for path in (ROOT / top).rglob("*.[ch]pp")
    )
    keywords = ["--keyword", "--keyword=tell:1c,2", "--keyword=phrase:1c,2"]
    options = ["--language=C++", "--from-code=UTF-8", "--add-location=file", f"--output={template}"]
    subprocess.run(["xgettext", *keywords, *options, *sources], cwd=ROOT, check=True)


def compiled(catalogue: polib.POFile) -> str:
    entries = sorted((entry.msgctxt, entry.msgstr) for entry in catalogue.translated_entries())
    lines = [json.dumps(f"{code}\t{pattern}", ensure_ascii=False)[:-1] + '\\0"' for code, pattern in entries]
    return "\n".join([f"// Made by scripts/regenerate from {CATALOGUE}. Do not edit.", *lines, '""sv\n'])


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT
    catalogue = polib.pofile(str(ROOT / CATALOGUE), wrapwidth=0)
    known = {entry.msgctxt: entry for entry in catalogue}
    with tempfile.TemporaryDirectory() as scratch:
        extract(Path(scratch) / "messages.pot")
        catalogue[:] = polib.pofile(str(Path(scratch) / "messages.pot"))
    for entry in catalogue:
        old = known.get(entry.msgctxt, entry)
        # A translation of other English words is kept to start from, but marked, and not compiled.
        entry.msgstr, entry.flags = old.msgstr, ["fuzzy"] if old.fuzzy or old.msgid != entry.msgid else []
    for name, text in ((CATALOGUE, str(catalogue)), (COMPILED, compiled(catalogue))):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if not (folder / name).exists() or (folder / name).read_text() != text:
            (folder / name).write_text(text)


if __name__ == "__main__":
    main()
