import doctest
import itertools
import math
import os
import signal
import threading
import time
from fractions import Fraction
from pathlib import Path

import luoshu
import numpy
import pytest

ROOT = Path(__file__).resolve().parents[2]
LUO_SHU = [[6, 7, 2], [1, 5, 9], [8, 3, 4]]


def test_counts_by_a_cell_and_as_a_formula():
    assert list(luoshu.count_by("magic", 3, by="1,1").values()) == [0, 2, 0, 2, 0, 2, 0, 2, 0]
    assert luoshu.formula("semimagic", 3, values="non-negative")[-1] == Fraction(1, 8)


def test_counts_are_exact_ints():
    assert luoshu.count("latin", 9) == 5524751496156892842531225600
    assert luoshu.count("magic", 4, up_to="symmetry", given={(1, 1): 1}) == 208
    assert luoshu.count("latin", (4, 8), with_="reduced") == 420909504
    assert luoshu.count("magic", 3, values=range(1, 13)) == 64
    assert luoshu.count("magic", 3, values="rationals") == math.inf
    assert luoshu.count(ROOT / "examples/anti-magic.toml", up_to="symmetry") == 3120


@pytest.mark.parametrize(
    "grid",
    [
        [[None, 7, 2], [None, 5, None], [None, 3, None]],
        numpy.array([[0, 7, 2], [0, 5, 0], [0, 3, 0]]),
        numpy.array([[numpy.nan, 7, 2], [numpy.nan, 5, numpy.nan], [numpy.nan, 3, numpy.nan]]),
        "? 7 2\n? 5 ?\n? 3 ?",
    ],
)
def test_grids_come_in_many_forms(grid):
    assert luoshu.solve("magic", grid=grid, unique=True) == LUO_SHU


def test_grids_convert_and_draw():
    square = luoshu.make("magic", 5)
    assert numpy.array(square).sum(axis=0).tolist() == [65] * 5
    assert square[0, 2] == square[0][2] == 1
    assert square._repr_svg_().startswith("<svg")
    assert luoshu.solve("magic", 3, values="rationals", sum=1)[1, 1] == Fraction(1, 3)
    assert luoshu.make("latin", 2, values=["a", "b"]).tolist() == [["a", "b"], ["b", "a"]]


def test_solutions_are_lazy():
    first = list(itertools.islice(luoshu.solutions("magic", 5), 2))
    assert first[0][0] == [1, 2, 13, 24, 25]
    assert len(set(luoshu.solutions("magic", 4))) == 7040


def test_the_other_verbs():
    assert luoshu.check("magic", LUO_SHU)
    assert "row 1" in luoshu.check("magic", grid=[[7, 7, 2], *LUO_SHU[1:]]).faults[0]
    assert luoshu.solve("magic", 2) is None
    assert luoshu.sample("latin", 8, seed=1) == luoshu.sample("latin", 8, seed=1, limit=2)[0]
    puzzle = luoshu.generate("sudoku", 9, seed=1, difficulty="hard")
    assert luoshu.solve("sudoku", grid=puzzle, unique=True) == puzzle.answer
    assert luoshu.classify(LUO_SHU).magic_sum == 15
    assert luoshu.estimate("magic", 4).low == 7040


@pytest.mark.parametrize(
    "keywords", [{"given": {(9, 9): 1}}, {"engine": "fast"}, {"grid": [[1, 2], [3]]}, {"seed": -1}]
)
def test_bad_input_is_a_value_error(keywords):
    with pytest.raises(ValueError):
        luoshu.count("magic", 3, **keywords)


def test_ctrl_c_from_another_thread_stops_a_count():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts with Ctrl-C ignored.
    # The timer can only run if the count has released the GIL.
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    start = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        luoshu.count("magic", 6, time_limit=60)
    assert time.monotonic() - start < 30


def test_the_documented_examples():
    assert doctest.testmod(luoshu).failed == 0
    result = doctest.testfile(str(ROOT / "docs/library.md"), module_relative=False)
    assert result.attempted > 0 and result.failed == 0


def test_finds_the_best_square():
    assert sum(luoshu.solve("magic", 3, values="primes:1..200", minimise="sum")[0]) == 177
    near = luoshu.solve("magic", minimise=("distance", [[5, 9, 1], [3, 4, 8], [7, 1, 7]]))
    assert near == [[4, 9, 2], [3, 5, 7], [8, 1, 6]]


def test_takes_orthogonal_squares():
    assert luoshu.count("latin", with_="first-row", orthogonal_to=[luoshu.make("latin", 5)]) == 3
    first, second = luoshu.sample("latin", 3, method="orthogonal", second_values=["x", "y", "z"], seed=1)
    assert len({(first[r, c], second[r, c]) for r in range(3) for c in range(3)}) == 9


def test_explains_checks_lists_and_prints_sheets():
    assert luoshu.steps("magic", grid="2 . .; . 5 .; 4 . .")[0].startswith("column 1: 15")
    squares = list(luoshu.solutions("magic", 3))
    assert luoshu.check_all("magic", grids=squares)
    verdict = luoshu.check_all("magic", grids=[*squares[1:], squares[1]])
    assert (bool(verdict), verdict.repeated, verdict.one_missing) == (False, 1, squares[0])
    page, key = luoshu.sheet("magic", 4, limit=2, clues=10, title="A & B", seed=1)
    assert "A &amp; B" in page
    assert "answer key" in key


def test_notes_are_warnings_that_point_at_the_caller():
    with pytest.warns(luoshu.Note) as notes:
        luoshu.sample("magic", 7, seed=1)
    assert any("not uniform" in str(note.message) for note in notes)
    assert {note.filename for note in notes} == {__file__}


def test_unique_tells_none_from_several():
    assert luoshu.solve("magic", 2, unique=True) is None
    with pytest.raises(luoshu.NotUnique, match="can be"):
        luoshu.solve("magic", 3, unique=True)


def test_names_and_further_rules_are_kept(tmp_path):
    assert luoshu.make("latin", 2, values=["Smith, J", "007"]).tolist()[0] == ["Smith, J", "007"]
    assert luoshu.make("latin", 2, values=["001", "007"]).tolist()[0] == ["001", "007"]
    (tmp_path / "p.toml").write_text('family = "latin"\nsize = 4\nwith = "diagonal"\n')
    assert luoshu.count(tmp_path / "p.toml", with_="first-row") == 2


@pytest.mark.parametrize("verb", [luoshu.classify, lambda grid: luoshu.check("latin", grid, with_="symmetric")])
def test_ctrl_c_reaches_check_and_classify(verb):
    grid = luoshu.make("latin", 4000)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    start = time.monotonic()
    verb(grid)
    whole = time.monotonic() - start
    threading.Timer(whole / 10, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        verb(grid)
    assert time.monotonic() - start - whole < whole * 0.8


def test_conditions_and_shapes():
    rule = "[SEND] + [MORE] = [MONEY]"
    assert luoshu.solve("cells", list("SENDMORY"), values="0..9", rule=rule).tolist() == [[9, 5, 6, 7, 1, 0, 8, 2]]
    holed = luoshu.solve("grid", (2, 2), omit=[(1, 1)], rule=["r1c2 > r2c1", "r2c1 > r2c2"])
    assert holed.tolist() == [["#", 3], [2, 1]]
    assert luoshu.check("grid", 2, omit=[(1, 1)], grid=holed.tolist())
    assert luoshu.best_value("triangle", 3, maximise="sum") == 12
    assert "0" in luoshu.generate("sudoku", 4, seed=1).format("compact", blank=0)


def test_chinese_is_for_one_call():
    for lang, is_english in (("zh", False), (None, True)):
        with pytest.raises(luoshu.BadInput) as raised:
            luoshu.check("magic", 3, lang=lang)
        assert str(raised.value).isascii() == is_english
    assert "第" in luoshu.steps("magic", grid="2 . .; . 5 .; 4 . .", lang="zh")[0]
    assert "幻方" in luoshu.sheet("magic", 3, seed=1, lang="zh")[0]


def test_puzzles_are_graded_hinted_and_posed_with_their_cages():
    start = "8 1 .; . . .; . . ."
    assert luoshu.grade("magic", grid=start).difficulty == "medium"
    assert luoshu.hint("magic", grid=start, entries=[[8, 1, 7], [None] * 3, [None] * 3]).wrong == (1, 3)
    assert luoshu.hint("magic", grid=start, lang="zh").lines[0].endswith("所以 r1c3 是 6")
    posed = luoshu.generate("calcudoku", 4, seed=1)
    assert luoshu.solve("calcudoku", regions=posed.regions, clues=posed.clues, unique=True) == posed.answer


def test_designs_have_field_books_and_counts_have_ranges():
    book = luoshu.field_book("latin", 4, method="orthogonal", squares=3, seed=1, serpentine=True)
    assert luoshu.check("latin", book)
    assert luoshu.check_design("orthogonal", book)
    assert not luoshu.check("latin", "row,column,value,second\n1,1,1,1\n1,2,2,2\n2,1,2,2\n2,2,1,1\n")
    assert not luoshu.check_design("williams", [luoshu.make("latin", 4)])
    assert luoshu.count_orders("sudoku", range(4, 7), up_to="equivalence") == {4: 2, 6: 49}
