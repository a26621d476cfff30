"""Grades, the puzzles with cages, regions and signs, and books."""

import json
import math
import re
import tomllib
from itertools import permutations
from pathlib import Path

import pytest

FAMILIES = ["calcudoku", "killer", "jigsaw", "futoshiki"]
CALCUDOKU = 'family = "calcudoku"\nsize = 3\nregions = """\na a b\nc d b\nc d d\n"""\n'


def latin_squares(order, rows=()):
    if len(rows) == order:
        yield rows
    for row in permutations(range(1, order + 1)) if len(rows) < order else []:
        if all(a != b for other in rows for a, b in zip(row, other, strict=True)):
            yield from latin_squares(order, (*rows, row))


def obeys(puzzle, square):
    """The rules of each family, written again from their definitions."""
    family, regions = puzzle["family"], {}
    for name, value in zip(puzzle.get("regions", "").split(), sum(square, ()), strict=False):
        regions.setdefault(name, []).append(value)
    if family == "futoshiki":
        signs = [re.fullmatch(r"r(.)c(.) (.) r(.)c(.)", clue).groups() for clue in puzzle.get("clues", [])]
        return all(
            (square[int(r) - 1][int(c) - 1] < square[int(s) - 1][int(d) - 1]) == (sign == "<")
            for r, c, sign, s, d in signs
        )
    boxes = [square[r][c : c + 2] + square[r + 1][c : c + 2] for r in (0, 2) for c in (0, 2)]
    different = {"calcudoku": [], "jigsaw": regions.values(), "killer": [*regions.values(), *boxes]}[family]
    for name, clue in puzzle.get("clues", {}).items():
        values, (total, sign) = regions[name], re.fullmatch(r"(\d+)(.?)", str(clue)).groups()
        made = {"x": math.prod(values), "-": max(values) - min(values), "/": max(values) / min(values)}
        if made.get(sign, sum(values)) != int(total):
            return False
    return all(len(set(group)) == len(group) for group in different)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("seed", range(4))
def test_an_invented_puzzle_reads_back_and_counts_as_brute_force_does(shell, family, seed):
    shell(f"luoshu generate {family} 4 --seed {seed} -o p.toml")
    assert shell("luoshu count p.toml").stdout == "1\n"
    Path("bare.toml").write_text(re.sub(r'grid = """.*?"""', "", Path("p.toml").read_text(), flags=re.DOTALL))
    puzzle = tomllib.loads(Path("bare.toml").read_text())
    expected = [" ".join(map(str, sum(square, ()))) for square in latin_squares(4) if obeys(puzzle, square)]
    assert shell("luoshu list bare.toml --format line").stdout.splitlines() == expected
    passed = shell("luoshu list latin 4 | luoshu check bare.toml -").stdout.split().count("yes")
    assert passed == len(expected)


@pytest.mark.parametrize(
    ("clues", "words"),
    [
        ('a = "3+", b = "2-", c = "6x"', "the cage 'd' has no clue"),
        ('a = "3+", b = "2-", c = "6x", d = "2-"', "needs two"),
        ('a = "3", b = "2-", c = "6x", d = "6+"', "needs + - x or /"),
        ('a = "3+", b = "2-", c = "6x", d = "6+", e = 1', "no cell is in the cage"),
        ('a = "three", b = "2-", c = "6x", d = "6+"', "no whole number"),
    ],
)
def test_a_mistake_in_the_clues_is_named(shell, clues, words):
    Path("p.toml").write_text(f"{CALCUDOKU}clues = {{ {clues} }}\n")
    done = shell("luoshu solve p.toml")
    assert done.returncode == 2
    assert words in done.stderr


@pytest.mark.parametrize("regions", ["aab cdb cdd", r"a，a，b\nc，d，b\nc，d，d", r"A A B\nC D B\nC D D"])
def test_regions_and_clues_are_read_as_people_type_them(shell, regions):
    clues = 'clues = { a = "+3", b = "÷3", c = "x6", d = "6 +" }'
    Path("p.toml").write_text(f'family = "calcudoku"\nregions = "{regions}"\n{clues}\n')
    assert shell("luoshu solve p.toml --unique --format compact").stdout == "123231312\n"


@pytest.mark.parametrize("form", ["text", "json"])
def test_a_whole_puzzle_is_not_mistaken_for_grids(shell, form):
    done = shell(f"luoshu generate futoshiki 4 --seed 1 --format {form} | luoshu solve futoshiki -")
    assert (done.returncode, done.stdout) == (2, "")
    assert "a whole puzzle" in done.stderr


def test_a_deep_puzzle_with_one_solution_is_counted_by_propagation(shell):
    shell("luoshu generate futoshiki 9 --difficulty medium --seed 4 -o p.toml")
    assert shell("luoshu count p.toml --time-limit 60").stdout == "1\n"


def test_a_long_number_at_a_figures_tip_is_no_compact_grid(shell):
    made = "luoshu solve triangle 3 --values 100001..100006"
    assert shell(f"{made} | luoshu check triangle 3 - --values 100001..100006").stdout == "yes\n"
    assert shell(f"{made} | luoshu check triangle 3 - --values positive").stdout == "yes\n"


def test_a_hole_within_a_row_is_no_comment(shell):
    puzzle = "grid 3x3 --values 1..8 --distinct --omit 2,2"
    assert shell(f"luoshu solve {puzzle} | luoshu check {puzzle} -").stdout == "yes\n"


def test_operations_limit_the_cages_and_a_bare_grid_would_lose_them(shell):
    lines = shell("luoshu generate calcudoku 5 --operations +,x --limit 5 --seed 1 --format json").stdout.splitlines()
    assert {str(clue).lstrip("0123456789") for line in lines for clue in json.loads(line)["clues"].values()} <= {
        "+",
        "x",
        "",
    }
    assert len(lines) == 5
    assert shell("luoshu generate calcudoku 5 --format csv").returncode == 2


def test_several_grades_share_the_limit_in_rising_order(shell):
    done = shell("luoshu generate sudoku 9 --difficulty expert,easy,hard --limit 6 --seed 1 | luoshu grade sudoku -")
    assert [line.split()[0] for line in done.stdout.splitlines()] == ["easy"] * 2 + ["hard"] * 2 + ["expert"] * 2


def test_a_puzzle_without_one_solution_has_no_grade(shell):
    done = shell(r"printf '1 .\n. 2\n\n1 . .\n. . .\n. . .\n' | luoshu grade latin -")
    assert (done.stdout, done.returncode) == ("none\nseveral\n", 1)


def test_qqwing_agrees_on_which_sudokus_need_only_singles(shell):
    shell("luoshu generate sudoku 9 --difficulty easy,medium,hard,expert --limit 120 --seed 2 --format compact -o p")
    ours = [line.split()[0] in ("easy", "medium") for line in shell("luoshu grade sudoku p").stdout.splitlines()]
    theirs = re.findall(r"Difficulty: (\w+)", shell("qqwing --solve --stats --one-line <p").stdout)
    assert [grade in ("Simple", "Easy") for grade in theirs] == ours == [True] * 60 + [False] * 60


def test_four_sudokus_fill_one_page(shell):
    assert shell("luoshu generate sudoku 9 --limit 4 --seed 1 --format html").stdout.count("<section>") == 1


BOOK = """title = "A & <B>"
seed = 41
steps = true
[[section]]
family = "killer"
size = 6
limit = 2
difficulty = "easy,medium"
[[section]]
title = "Ours"
family = "magic"
from = "own.txt"
"""


def test_a_book_numbers_its_puzzles_throughout_and_its_key_shows_the_seed(shell):
    Path("book.toml").write_text(BOOK)
    Path("own.txt").write_text("8 1 .\n. . .\n. . .\n")
    page = shell("luoshu book book.toml --answers key.html").stdout
    key = Path("key.html").read_text()
    assert re.findall(r">(\d)\. (\w+)", page) == [("1", "easy"), ("2", "medium"), ("3", "medium")]
    for text in (page, key):
        assert "A &amp; &lt;B&gt;" in text
        assert "Seed 41" in text
    assert ["15 − 8 − 1 = 6" in text for text in (page, key)] == [False, True]
    shell("luoshu book book.toml -o book.tex")
    assert shell("pdflatex -interaction=batchmode -no-shell-escape book").returncode == 0
    assert shell("luoshu book book.toml -o own.txt --format html").returncode == 2
    Path("own.txt").write_text("8 . .\n. . .\n. . .\n")
    assert "exactly one solution" in shell("luoshu book book.toml").stderr
