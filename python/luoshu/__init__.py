"""Counts, lists, completes, builds and checks magic and Latin squares.

>>> import luoshu
>>> luoshu.count("magic", 4)
7040
>>> luoshu.solve("magic", grid=[[None, 7, 2], [None, 5, None], [None, 3, None]]).tolist()
[[6, 7, 2], [1, 5, 9], [8, 3, 4]]

Each function follows the verb of the `luoshu` command. It takes a family or a puzzle file, a size, and the
command's options as keywords: `up_to` for `--up-to`, `with_` for `--with`. Bad input raises ValueError.
With `lang="zh"`, its messages, steps and sheets are in Chinese.
"""

import math
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple, Unpack, overload

from . import _core
from ._core import BadInput, NoSolution, NotUnique, OutOfReach, RunFailed
from ._grid import Grid, Value, as_text, exact, read_grid
from ._keywords import Keywords
from ._notes import Note
from ._translate import Family, Size, translate

__all__ = [
    "BadInput", "Classification", "Estimate", "Grade", "Grid", "Hint", "ListVerdict", "NoSolution", "NotUnique", "Note",
    "OutOfReach", "RunFailed", "Verdict",
    "best_value", "book", "check", "check_all", "check_design", "classify", "count", "count_by", "count_orders",
    "estimate", "field_book", "formula", "generate", "grade", "hint", "make", "sample", "sheet",
    "solutions", "solve", "steps",
]  # fmt: skip
__version__ = _core.version()


class Estimate(NamedTuple):
    """With the ends of its 95% interval."""

    estimate: int | float
    low: int | float
    high: int | float


class Grade(NamedTuple):
    """With the hardest technique that the puzzle needs."""

    difficulty: str
    technique: str


class Hint(NamedTuple):
    """The row and column of the first wrong entry, and why; or None, and the steps to one more entry."""

    wrong: tuple[int, int] | None
    lines: list[str]


@dataclass(frozen=True)
class Verdict:
    """True if the grid passed."""

    faults: list[str]
    remark: str

    def __bool__(self) -> bool:
        return not self.faults


@dataclass(frozen=True)
class ListVerdict:
    """True if the list is every solution, once each. `flaws` holds the first few, by the grid's number from 1."""

    wrong: int
    repeated: int
    missing: int | float
    flaws: dict[int, str]
    one_missing: Grid | None

    def __bool__(self) -> bool:
        return not (self.wrong or self.repeated or self.missing)


@dataclass(frozen=True)
class Classification:
    """Whatever does not apply to the grid is None."""

    properties: list[str]
    magic_sum: int | Fraction | None
    standard_form: Grid | None
    frenicle_index: int | None
    dudeney_type: int | None
    intercalates: int | None
    transversals: int | None


def _prepare(
    family: Family, size: Size, keywords: Keywords, limit: int | None = None
) -> tuple[_core.Puzzle, _core.Options]:
    spec, options = translate(family, size, keywords, limit)
    return _core.Puzzle(spec), options


def _number(text: str) -> int | float:
    return math.inf if text == "infinite" else int(Decimal(text))


def count(family: Family, size: Size = None, **keywords: Unpack[Keywords]) -> int | float:
    """The exact number of solutions: an int, or `math.inf`."""
    return _number(_core.count(*_prepare(family, size, keywords)))


def count_by(family: Family, size: Size = None, *, by: str, **keywords: Unpack[Keywords]) -> dict[str, int]:
    """The count for each magic sum (`by="sum"`), or for each value of a cell (`by="2,3"`), in rising order."""
    return {value: int(Decimal(n)) for value, n in _core.count_by(*_prepare(family, size, keywords), by)}


def count_orders(family: Family, orders: str | range, **keywords: Unpack[Keywords]) -> dict[int, int | float]:
    """The count at each of the orders that the family has, such as "3..5" or range(3, 6)."""
    size = orders if isinstance(orders, str) else f"{orders.start}..{orders.stop - 1}"
    counts = _core.count_orders(*translate(family, size, keywords))
    return {order: _number(digits) for order, digits in counts.items() if isinstance(orders, str) or order in orders}


def formula(family: Family, size: Size = None, **keywords: Unpack[Keywords]) -> list[Fraction]:
    """The count as a polynomial in the magic sum: its coefficients, from the constant up."""
    return [Fraction(text) for text in _core.formula(*_prepare(family, size, keywords))]


def estimate(family: Family, size: Size = None, **keywords: Unpack[Keywords]) -> Estimate:
    """About how many solutions there are. It samples for `time_limit` seconds, 10 by default."""
    return Estimate(*map(_number, _core.estimate(*_prepare(family, size, keywords))))


def solutions(
    family: Family, size: Size = None, *, limit: int | None = None, **keywords: Unpack[Keywords]
) -> Iterator[Grid]:
    """All solutions, in row-major lexicographic order, found as they are asked for."""
    puzzle, options = _prepare(family, size, keywords, limit)
    givens, lister = puzzle.givens(), _core.Solutions(puzzle, options)
    return iter(lambda: Grid(next(lister), givens), None)


def solve(family: Family, size: Size = None, **keywords: Unpack[Keywords]) -> Grid | None:
    """One solution, or None if there is none. With `unique=True`, several raise NotUnique."""
    puzzle, options = _prepare(family, size, keywords)
    grid, _ = _core.solve(puzzle, options)
    return None if grid is None else Grid(grid, puzzle.givens())


def best_value(family: Family, size: Size = None, **keywords: Unpack[Keywords]) -> Value:
    """What `minimise` or `maximise` comes to in the best solution, or None if there is no solution."""
    spec, options = translate(family, size, keywords)
    if not spec.has_objective:
        _core.refuse("value-of-no-objective")
    grid, value = _core.solve(_core.Puzzle(spec), options)
    return None if grid is None else value if grid.symbolic else exact(value)


def steps(family: Family, size: Size = None, **keywords: Unpack[Keywords]) -> list[str]:
    """The reasoning that leads to a solution, a line a step."""
    return _core.steps(*_prepare(family, size, keywords))


def grade(family: Family, size: Size = None, **keywords: Unpack[Keywords]) -> Grade:
    """How hard it is for a person. It raises NoSolution or NotUnique unless there is exactly one solution."""
    return Grade(*_core.grade(*_prepare(family, size, keywords)))


def hint(family: Family, size: Size = None, *, entries: Any = None, **keywords: Unpack[Keywords]) -> Hint:
    """Help with a puzzle whose givens are `grid`, for someone who has filled in `entries`."""
    spec, options = translate(family, size, keywords)
    puzzle = _core.Puzzle(spec)
    return Hint(*_core.hint(puzzle, options, puzzle.givens() if entries is None else read_grid(entries, spec)))


def book(
    path: str | os.PathLike[str], *, format: str = "html", key_apart: bool = False, **keywords: Unpack[Keywords]
) -> tuple[str, str]:
    """The booklet that a book file describes, as html or latex. Its key comes last, or with `key_apart`, second."""
    return _core.book(os.fspath(path), translate("", None, keywords)[1], format, key_apart)


def check_all(
    family: Family, size: Size = None, *, grids: str | Iterable[Any], **keywords: Unpack[Keywords]
) -> ListVerdict:
    """Whether `grids`, as text or one by one, are every solution, once each."""
    spec, options = translate(family, size, keywords)
    text = grids if isinstance(grids, str) else "\n".join(map(as_text, grids))
    wrong, repeated, missing, flaws, one = _core.check_all(spec, text, options)
    return ListVerdict(wrong, repeated, _number(missing), flaws, None if one is None else Grid(one))


def check_design(design: str, grids: str | Iterable[Any], **keywords: Unpack[Keywords]) -> Verdict:
    """Whether the grids, as text, a field book or one by one, are a "williams", "orthogonal" or "youden" design."""
    spec, options = translate("latin", None, keywords)
    text = grids if isinstance(grids, str) else "\n".join(map(as_text, grids))
    return Verdict(*_core.check_design(spec, text, design, options))


def field_book(
    family: Family, size: Size = None, *, limit: int = 1, serpentine: bool = False, **keywords: Unpack[Keywords]
) -> str:
    """What `sample` draws, as CSV with a line for each plot. `limit` is the number of replicates."""
    return _core.field_book(*_prepare(family, size, keywords, limit), serpentine)


def sheet(
    family: Family,
    size: Size = None,
    *,
    limit: int = 1,
    format: str = "html",
    title: str = "",
    **keywords: Unpack[Keywords],
) -> tuple[str, str]:
    """A worksheet of generated puzzles, and its key, as html, svg or latex."""
    spec, options = translate(family, size, keywords, limit)
    blank = keywords.get("blank")
    return _core.sheets(_core.Puzzle(spec), options, format, title or spec.title, "" if blank is None else str(blank))


def check(family: Family, size: Any = None, **keywords: Unpack[Keywords]) -> Verdict:
    """Whether `grid` is a solution, and if not, why. The grid may also stand in place of the size."""
    if size is not None and keywords.get("grid") is None and not isinstance(size, int):
        keywords["grid"], size = size, None
    spec, options = translate(family, size, keywords, with_factors=True)
    if keywords.get("up_to") not in (None, "nothing"):
        _core.refuse("up-to-needs-check-all")
    grid, spec.grid = spec.grid, None
    if grid is None:
        _core.refuse("check-needs-grid")
    return Verdict(*_core.check(spec, grid, options))


def make(family: Family, size: Size = None, **keywords: Unpack[Keywords]) -> Grid | tuple[Grid, ...]:
    """One solution, by construction. A method that yields several gives a tuple."""
    grids = tuple(map(Grid, _core.make(*_prepare(family, size, keywords))))
    return grids[0] if len(grids) == 1 else grids


@overload
def sample(family: Family, size: Size = None, *, limit: None = None, **keywords: Unpack[Keywords]) -> Grid: ...
@overload
def sample(family: Family, size: Size = None, *, limit: int, **keywords: Unpack[Keywords]) -> list[Grid]: ...
def sample(
    family: Family, size: Size = None, *, limit: int | None = None, **keywords: Unpack[Keywords]
) -> Grid | list[Grid]:
    """A random solution. With `limit`, or a `method` whose design is several squares, a list of them."""
    grids = list(map(Grid, _core.sample(*_prepare(family, size, keywords, limit))))
    return grids[0] if limit is None and len(grids) == 1 else grids


@overload
def generate(family: Family, size: Size = None, *, limit: None = None, **keywords: Unpack[Keywords]) -> Grid: ...
@overload
def generate(family: Family, size: Size = None, *, limit: int, **keywords: Unpack[Keywords]) -> list[Grid]: ...
def generate(
    family: Family, size: Size = None, *, limit: int | None = None, **keywords: Unpack[Keywords]
) -> Grid | list[Grid]:
    """A puzzle with exactly one solution, which is its `answer`; or with `limit`, a list of them."""
    spec, options = translate(family, size, keywords, limit)
    posed = _core.generate(_core.Puzzle(spec), options)
    grids = [Grid(givens, givens, Grid(answer, givens), spec) for givens, answer in posed]
    return grids[0] if limit is None and len(grids) == 1 else grids


def classify(grid: Any, size: Size = None, *, lang: str = "en") -> Classification:
    """Every property that a finished grid has, and its standard form."""
    spec, _ = translate("", size, {"lang": lang})
    properties, magic_sum, form, index, dudeney, intercalates, transversals = _core.classify(read_grid(grid, spec))
    total = exact(magic_sum) if magic_sum else None
    return Classification(
        properties, total, None if form is None else Grid(form), index, dudeney, intercalates, transversals
    )
