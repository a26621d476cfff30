"""Meaning travels as data: the library makes diagnostics, and only the front ends make words of them."""

import re
import sys
from collections import defaultdict
from pathlib import Path

import polib

ROOT = Path(__file__).resolve().parents[2]
LITERAL = r'"(?:[^"\\\n]|\\.)*"'


def sources(*folders, suffix="*.[ch]pp"):
    found = {path: path.read_text() for folder in folders for path in (ROOT / folder).rglob(suffix)}
    assert found
    return {path.relative_to(ROOT).as_posix(): re.sub(r"(?m)^\s*//.*", "", text) for path, text in found.items()}


def arguments_after(text, start):
    """How many further arguments the call that is open here has."""
    depth = commas = 0
    for token in re.finditer(rf"{LITERAL}|'(?:\\.|[^'\\])'|[()\[\]{{}},]", text[start:]):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        commas += token[0] == "," and depth == 0
        if depth < 0:
            return commas


def arguments_of(pattern):
    return set(re.findall(r"\{(?:@\w*=\$)?(\w+)[#:<>}]", pattern))


def messages():
    for name, text in sources("src", "apps", "python").items():
        for call in re.finditer(rf'\b(?:tell|phrase)\(\s*"([^"]*)",((?:\s*{LITERAL})+)', text):
            pattern = "".join(piece[1:-1] for piece in re.findall(LITERAL, call[2]))
            yield name, call[1], pattern, arguments_after(text, call.end())


def test_the_library_spells_no_flag():
    flags = [
        (name, literal)
        for name, text in sources("src", "include").items()
        for literal in re.findall(LITERAL, text)
        if re.search(r"(?<![\w-])--[a-z]{2}", literal) and "nauty" not in literal
    ]
    assert flags == []


def test_only_diagnostics_are_thrown():
    in_words = r'throw (?:BadInput|OutOfReach|RunFailed|NoSolution)\(\s*(?:"|fmt::|std::string|\w+ \+)'
    assert [name for name, text in sources("src", "apps", "python").items() if re.search(in_words, text)] == []


def test_a_code_has_one_pattern():
    patterns = defaultdict(set)
    for _, code, pattern, _ in messages():
        patterns[code].add(pattern)
    assert len(patterns) > 400
    assert {code: own for code, own in patterns.items() if len(own) > 1} == {}


def test_a_pattern_names_each_of_its_arguments():
    for name, code, pattern, arguments in messages():
        assert len(arguments_of(pattern)) == arguments, (name, code)


def test_every_message_has_its_translation_with_the_same_arguments():
    catalogue = {entry.msgctxt: entry for entry in polib.pofile(str(ROOT / "po/zh.po")).translated_entries()}
    assert {code for _, code, _, _ in messages()} - catalogue.keys() == set()
    for code, entry in catalogue.items():
        assert arguments_of(entry.msgstr) == arguments_of(entry.msgid), code
        assert set(re.findall(r"\{@\w*", entry.msgstr)) == set(re.findall(r"\{@\w*", entry.msgid)), code
        assert not re.search(r"[{}]", re.sub(r"\{[^{}#]+\}", "", entry.msgstr)), code


def test_the_translations_that_are_compiled_in_are_up_to_date(shell):
    assert shell(f"{sys.executable} scripts/translations.py made").returncode == 0
    for name in ("po/zh.po", "src/base/chinese.inc"):
        assert Path("made", name).read_text() == (ROOT / name).read_text(), "run scripts/regenerate"


def test_no_front_end_looks_into_a_message():
    wording = r"\b(?:message|note|error|reason|text|what\(\))"
    looks = wording + r"\??\.(?:starts_?[wW]ith|ends_?[wW]ith|includes|r?find)\([\"`]\w+ "
    looks += r"|\.test\((?:message|note|error)\b|(?:message|error)(?:\.text)?\.replace\(/"
    fronts = sources("apps", "python") | sources("python", suffix="*.py") | sources("web/src", suffix="*.ts")
    assert [name for name, text in fronts.items() if re.search(looks, text)] == []
