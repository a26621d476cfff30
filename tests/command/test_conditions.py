"""Contest problems, shapes with holes, and the files of a judge."""

from pathlib import Path

import pytest

HOLED = "grid 3x4 --omit 1,1 --omit 3,4 --values 0..9 --rule 'for x y in touching: abs(x - y) != 1'"


@pytest.mark.parametrize(
    ("puzzle", "count"),
    [
        (f"{HOLED} --up-to symmetry", 790),
        (
            "grid 3x4 --omit 1,4 --omit 2,4 --omit 3,4 --rule 'for g in rows: sum(g) = 15' "
            "--rule 'for g in columns: sum(g) = 15' --up-to symmetry",
            9,
        ),
        ("cells A,B,C --rule 'A < B'", 3),
        ("cells 'a b; c d' --rule 'for x y in adjacent: x < y'", 2),
        ("cells '□ △' --values 1..9 --rule '□ + △ = 9'", 8),
        ("latin 5 --rule 'for a b in knight: a != b'", 240),
        ("latin 4 --values A..D --rule 'r1c1 < r2c2'", 192),
        ("hexagon 2 --values 1..2 --repeats --rule 'for x y in adjacent: x <= y'", 0),
        ("magic 4 --rule 'r1c1 × r4c4 == 16'", 112),
        ("magic 5 --with pandiagonal --rule 'r1c1 < r1c5'", 14400),
        ("cells 'a b' --values positive --repeats --rule '3*a + 5*b = 100'", 6),
        ("triangle 3 --up-to symmetry", 4),
    ],
)
def test_counts(shell, puzzle, count):
    assert shell(f"luoshu count {puzzle} --double-check").stdout == f"{count}\n"


@pytest.mark.parametrize("engine", ["lines", "roots", "graphs", "lanes"])
def test_an_engine_that_cannot_honour_a_condition_refuses(shell, engine):
    puzzle = {"lines": "magic 5", "roots": "semimagic 4", "graphs": "latin 5", "lanes": "sudoku 9"}[engine]
    for rule in ("r1c1 < r2c2", "r1c1 * r2c2 = 6", "r1c1 + r2c2 <= 5", "r1c1 + r2c2 = 5"):
        done = shell(f"luoshu count {puzzle} --rule '{rule}' --engine {engine}")
        assert (done.returncode, done.stdout) == (2, ""), rule


def test_a_journal_is_for_one_condition(shell):
    assert shell("luoshu count latin 4 --rule 'r1c1 * r2c2 = 4' --journal j").returncode == 0
    assert shell("luoshu count latin 4 --rule 'r1c1*r2c2=4' --journal j").returncode == 0
    assert shell("luoshu count latin 4 --rule 'r1c1 * r2c2 = 6' --journal j").returncode == 2


@pytest.mark.parametrize("form", ["text", "line", "compact", "csv", "json", "markdown", "latex", "long"])
def test_a_grid_with_holes_is_read_back(shell, form):
    done = shell(f"luoshu list {HOLED} --limit 3 --format {form} | luoshu check {HOLED} -")
    assert done.stdout == "yes\n" * 3, done.stderr


def test_holes_keep_the_other_cells_in_their_places(shell):
    assert shell("luoshu solve grid 2x3 --omit 1,1 --given 1,2=5 --least").stdout == "# 5 1\n2 3 4\n"
    for grid in ("# my grid\n# 5 .\n. . .", "5 .\n. . .", ". 5 .\n. . .", ",5,\n2,,"):
        Path("grid").write_text(grid + "\n")
        assert shell("luoshu solve grid 2x3 grid --omit 1,1 --least --format line").stdout == "5 1 2 3 4\n", grid
    for grid in ("5 # .\n. . .", "1 5 .\n. . ."):
        Path("grid").write_text(grid + "\n")
        assert shell("luoshu solve grid 2x3 grid --omit 1,1").returncode == 2, grid


def test_a_puzzle_file_takes_them_all(shell):
    Path("p.toml").write_text(
        'family = "grid"\nsize = "3"\nomit = [[2, 2]]\nvalues = "1..2"\nrepeats = true\n'
        '[[rule]]\nkind = "distinct"\ngroups = ["adjacent"]\n[[rule]]\nkind = "condition"\nholds = "r1c1 < r1c2"\n'
    )
    assert shell("luoshu list p.toml").stdout == "1 2 1\n2 # 2\n1 2 1\n"
    Path("p.toml").write_text(Path("p.toml").read_text().replace("r1c2", "r2c2"))
    assert "p.toml:11: holds: there is no cell 'r2c2'" in shell("luoshu list p.toml").stderr


def test_a_triangle_is_read_as_it_is_drawn(shell):
    drawn = shell("luoshu solve triangle 4 --least").stdout
    assert [len(line.split()) for line in drawn.splitlines()] == [1, 2, 2, 4]
    Path("drawn").write_text(drawn)
    assert shell("luoshu show drawn").stdout == drawn
    assert shell("luoshu check triangle drawn").stdout == "yes\n"


def test_a_judge_gets_its_files(shell):
    assert (
        shell("luoshu generate sudoku 9 --limit 3 --seed 1 --blank 0 --format compact -o in --answers out").returncode
        == 0
    )
    assert all(len(line) == 81 and "0" in line and line.isdigit() for line in Path("in").read_text().split())
    assert shell("luoshu solve sudoku in --format compact").stdout == Path("out").read_text()
    assert shell("luoshu count sudoku in").stdout == "1\n1\n1\n"
    assert shell("luoshu solve magic 3 --values primes:1..200 --minimise sum --value-only").stdout == "177\n"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("make magic 4 --format compact", "'16'"),
        ("solve magic 3 --value-only", "--minimise"),
        ("generate latin 3 --values 0..2 --clues 8 --blank 0", "also a value"),
        ("count magic 3 --omit 1,1", "grid"),
        ("count grid 3 --omit 4,1", "'4,1'"),
        ("count cells A B C", "quotes"),
        ("count cells '1 2 3' --rule '1 + 2 = 3'", "number or a cell"),
        ("count star 5 --rule 'for x y in adjacent: x < y'", "rows and columns"),
    ],
)
def test_refusals_name_their_cause(shell, command, cause):
    done = shell(f"luoshu {command}")
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr
