"""The command, Python and `call` give the same results and the same diagnostics, for each verb."""

import json
import re
import subprocess
import warnings
from pathlib import Path

import luoshu
import pytest
from luoshu import _core

COMMAND = Path(__file__).resolve().parents[2] / "build/release/luoshu"
LUO_SHU = "6 7 2\n1 5 9\n8 3 4"
STATUSES = {luoshu.NoSolution: 1, luoshu.NotUnique: 1, luoshu.BadInput: 2, luoshu.OutOfReach: 3}


def rows(grids):
    return [grid.tolist() for grid in (grids if isinstance(grids, list | tuple) else [grids])]


# For each verb: Python's answer, and the same from the JSON results of the other two.
VERBS = {
    "count": (lambda **k: str(luoshu.count(**k)), lambda results: results[0]["count"]),
    "estimate": (lambda **k: str(luoshu.estimate(**k).estimate), lambda results: results[0]["estimate"]),
    "list": (lambda **k: rows(list(luoshu.solutions(**k))), list),
    "solve": (lambda **k: rows(luoshu.solve(**k)), list),
    "check": (lambda **k: luoshu.check(**k).faults, lambda results: results[0]["faults"]),
    "make": (lambda **k: rows(luoshu.make(**k)), list),
    "sample": (lambda **k: rows(luoshu.sample(**k)), list),
    "generate": (lambda **k: rows(luoshu.generate(**k)), list),
    "classify": (lambda **k: luoshu.classify(**k).properties, lambda results: results[0]["properties"]),
}
MAGIC = {"family": "magic", "size": 4}
REQUESTS = [
    ("count", {**MAGIC, "up_to": "symmetry", "given": ["1,1=1"], "double_check": True}),
    ("count", {**MAGIC, "values": "1..15"}),
    ("count", {**MAGIC, "up_to": "isotopy"}),
    ("count", {**MAGIC, "given": ["5,5=1"]}),
    ("count", {"family": "magic", "size": 9}),
    ("estimate", {"family": "magic", "size": 3, "seed": 1}),
    ("estimate", {**MAGIC, "up_to": "main-class"}),
    ("list", {**MAGIC, "limit": 3}),
    ("list", {**MAGIC, "values": "rationals"}),
    ("solve", {"family": "magic", "grid": "Week 3\n. 7 2\n. 5 .\n. 3 ."}),
    ("solve", {**MAGIC, "unique": True}),
    ("solve", {"family": "magic", "size": 3, "values": "primes:1..200", "minimise": "sum", "seed": 1}),
    ("check", {"family": "magic", "grid": LUO_SHU}),
    ("check", {"family": "magic", "grid": LUO_SHU.replace("6 7", "7 6")}),
    ("make", {"family": "latin", "size": 5, "method": "orthogonal"}),
    ("make", {"family": "latin", "size": 6, "method": "orthogonal"}),
    ("sample", {"family": "latin", "size": 5, "seed": 7, "limit": 2}),
    ("sample", {"family": "latin", "size": 5, "seed": 7, "method": "williams"}),
    ("sample", {"family": "magic", "size": 2, "seed": 7}),
    ("generate", {**MAGIC, "seed": 3, "limit": 3, "replace": [2]}),
    ("generate", {**MAGIC, "seed": 3, "limit": 3, "replace": [4]}),
    ("classify", {"grid": LUO_SHU}),
]


def by_call(verb, keywords):
    return json.loads(_core.call(json.dumps({"verb": verb, **keywords})))


def by_command(verb, keywords):
    words = [verb, *(str(keywords[key]) for key in ("family", "size") if key in keywords)]
    words += ["-"] * ("grid" in keywords)
    for key in keywords.keys() - {"family", "size", "grid"}:
        for value in keywords[key] if isinstance(keywords[key], list) else [keywords[key]]:
            words.append("--" + key.replace("_", "-") + ("" if value is True else f"={value}"))
    return subprocess.run([COMMAND, *words], input=keywords.get("grid", ""), capture_output=True, text=True)


def bare(text):
    """Each front end spells an option in its own way, so only the letters and digits are compared."""
    return re.sub(r"[^A-Za-z0-9]", "", text)


@pytest.mark.parametrize(("verb", "keywords"), REQUESTS)
def test_the_three_agree(verb, keywords):
    in_python, from_json = VERBS[verb]
    response, command = by_call(verb, keywords), by_command(verb, {**keywords, "format": "json"})
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        try:
            answer, error = in_python(**keywords), None
        except tuple(STATUSES) as raised:
            answer, error = None, raised

    assert response["status"] == command.returncode
    assert sorted(note.message.code for note in notes) == sorted(note["code"] for note in response["notes"])
    for note in response["notes"]:
        assert bare(note["text"]) in bare(command.stderr)
    if error:
        told = response["error"]
        assert (STATUSES[type(error)], error.code, error.field) == (response["status"], told["code"], told["field"])
        assert bare(told["text"]) in bare(command.stderr) and bare(told["text"]) in bare(str(error))
    else:
        assert answer == from_json(response["results"]) == from_json(list(map(json.loads, command.stdout.splitlines())))


@pytest.mark.parametrize(
    ("verb", "keywords"),
    [
        ("export", {**MAGIC, "to": "minizinc"}),
        ("show", {"grid": LUO_SHU, "format": "markdown"}),
        ("generate", {**MAGIC, "seed": 1, "format": "html", "title": "Week 3"}),
        ("explain", {"family": "magic", "size": 3, "values": "rationals"}),
    ],
)
def test_text_is_the_commands(verb, keywords):
    assert by_call(verb, keywords)["text"] == by_command(verb, keywords).stdout != ""


def test_python_names_its_own_keywords():
    with pytest.raises(luoshu.BadInput, match=r"allow repeats=$") as raised:
        luoshu.count("magic", 4, values="1..15")
    assert (raised.value.code, raised.value.field) == ("too-few-values", "values")


def test_guarantees_are_fields():
    response = by_call("sample", {"family": "magic", "size": 3, "seed": 2**64 - 1})
    assert (response["seed"], response["uniformity"]) == (str(2**64 - 1), "exact")
    assert by_call("sample", {"family": "latin", "size": 12})["uniformity"] == "in-the-limit"
    assert by_call("count", {**MAGIC, "double_check": True})["results"][0]["checked_by"]
    assert len(by_call("solve", {"family": "sudoku", "size": 6})["drawing"]["outlines"]) == 6


@pytest.mark.parametrize("text", ["", "[]", '{"verb": "merge"}', '{"verb": "count", "sise": 4}', '{"seed": -1}'])
def test_a_bad_request_is_an_answer(text):
    response = json.loads(_core.call(text))
    assert response["status"] == 2 and response["error"]["text"]
