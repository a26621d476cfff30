"""Each verb, given each option that changes the puzzle, honours it or refuses it by name.

The truth is brute force: every way to fill the grid goes through `check`, which shares no code with the engines.
"""

import itertools
import json
import re
from pathlib import Path

import pytest

# A puzzle, the values to try in each cell, its cells, and the option.
SEMIMAGIC = ("semimagic 2x3 --values 0..4 --repeats", range(5), 6)
MAGIC = ("magic 3 --values 0..2 --repeats", range(3), 9)
LATIN = ("latin 3", range(1, 4), 9)
CASES = [
    (*SEMIMAGIC, "--sum 6"),
    (*SEMIMAGIC, "--sum 3..6"),
    (*SEMIMAGIC, "--given 1,2=3"),
    (*SEMIMAGIC, "--with associative"),
    (*MAGIC, "--sum 2..4"),
    (*MAGIC, "--sum 3..3"),
    ("grid 2x2", range(5), 4, "--values 0..4"),
    ("grid 2x2 --values 0..3", range(4), 4, "--repeats"),
    ("grid 2x2 --values 0,0,1,2,3", range(4), 4, "--distinct"),
    (*LATIN, "--with symmetric"),
    (*LATIN, "--with idempotent"),
    (*LATIN, "--orthogonal-to mate"),
    (*LATIN, "givens"),
    (*LATIN, "--rule 'r1c1 * r2c2 > r3c3 + 1'"),
    (*MAGIC, "--rule 'r1c1 < r1c3'"),
    (*SEMIMAGIC, "--rule 'for x y in adjacent: x + 2 * y <= 8'"),
]


@pytest.mark.parametrize(("puzzle", "values", "cells", "option"), CASES, ids=[case[3] for case in CASES])
def test_every_verb_honours_it(shell, puzzle, values, cells, option):
    Path("mate").write_text("1 2 3\n2 3 1\n3 1 2\n")
    Path("givens").write_text(". 3 .\n. . .\n. . .\n")
    fillings = [" ".join(map(str, filling)) for filling in itertools.product(values, repeat=cells)]
    Path("all").write_text("\n".join(fillings) + "\n")

    def passing(options):
        verdicts = shell(f"luoshu check {puzzle} all {options} --labels none").stdout.split()
        return [filling for filling, verdict in zip(fillings, verdicts, strict=True) if verdict == "yes"]

    truth = passing("--given 1,2=3" if option == "givens" else option)
    assert truth and truth != passing("")

    def answer(verb, more=""):
        done = shell(f"luoshu {verb} {puzzle} {option} {more}")
        assert done.returncode == 0, f"{verb}: {done.stderr}"
        return done.stdout.splitlines()

    assert answer("count") == answer("count", "--double-check") == [str(len(truth))]
    assert answer("list", "--format line") == sorted(answer("list", "--format line --unordered")) == truth
    assert answer("solve", "--least --format line") == truth[:1]
    assert set(answer("sample", "--limit 2000 --seed 1 --format line")) == set(truth)
    for verb in ("solve", "make"):
        assert answer(verb, "--format line")[0] in truth
    best = answer("solve", "--maximise 2,2 --format line")[0]
    corner = 4 if cells > 4 else 3
    assert best in truth and best.split()[corner] == max(solution.split()[corner] for solution in truth)

    posed = answer("generate", "--seed 1 --format line")[0]
    assert sum(bool(re.fullmatch(posed, solution)) for solution in truth) == 1

    sampled = json.loads(answer("estimate", "--engine search --time-limit 0.3 --seed 1 --format json")[0])
    assert float(sampled["estimate"]) == pytest.approx(len(truth), rel=0.1)

    Path("model.mzn").write_text("\n".join(answer("export", "--to minizinc")))
    assert sorted(shell("minizinc --solver gecode -a model.mzn | grep '^[0-9]'").stdout.splitlines()) == truth
    clauses = answer("export", "--to cnf")
    Path("model.cnf").write_text("\n".join(clauses) + "\n")
    model = set(shell("cadical -q model.cnf | grep ^v").stdout.split())
    meanings = [line.split() for line in clauses if re.match(r"c \d+ r\d", line)]
    assert " ".join(meaning[-1] for meaning in meanings if meaning[1] in model) in truth


@pytest.mark.parametrize(
    ("command", "option"),
    [
        *((f"{verb} magic 3", "--up-to symmetry") for verb in ("make", "sample", "generate", "export", "check")),
        *((f"{verb} magic 3", "--minimise sum") for verb in ("count", "list", "sample", "make", "estimate")),
        *((f"{verb} -", "--sum 15") for verb in ("show", "classify", "merge")),
        ("count latin 3", "--sum 6"),
        ("count magic 3", "--orthogonal-to mate"),
        ("count magic 3", "--size 4"),
        ("check magic - --all", "--totals"),
        ("count magic 3", "--quiet=enable"),
    ],
)
def test_the_rest_is_refused_by_name(shell, command, option):
    Path("mate").write_text("1 2 3\n2 3 1\n3 1 2\n")
    done = shell(f"luoshu {command} {option}")
    assert done.returncode == 2 and re.split("[ =]", option)[0] in done.stderr
