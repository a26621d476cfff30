"""Grids, and the Python objects that can stand for one."""

import json
import tomllib
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Any

from . import _core

Value = int | Fraction | str | None


def exact(text: str) -> int | Fraction:
    number = Fraction(text)
    return int(number) if number.denominator == 1 else number


class Grid:
    """A square or other shape, as rows of `int`, `Fraction` or `str`, with `None` for a blank and "#" for a hole."""

    def __init__(
        self,
        grid: _core.Grid,
        givens: _core.Grid | None = None,
        answer: "Grid | None" = None,
        spec: _core.Spec | None = None,
    ) -> None:
        self._grid = grid
        self._givens = givens
        self._spec = spec
        self.answer = answer
        """The solution, if this is a puzzle from `generate`."""

    @cached_property
    def _rows(self) -> list[list[Value]]:
        rows: list[list[Value]] = json.loads(self.format("json"), parse_float=exact)
        if self._grid.symbolic:
            return rows
        return [[exact(value) if isinstance(value, str) and value != "#" else value for value in row] for row in rows]

    @property
    def regions(self) -> str | None:
        """Those that `generate` invented, as `regions=` takes them."""
        return self._as_file.get("regions")

    @property
    def clues(self) -> dict[str, object] | list[str] | None:
        """The same for its cages' clues, or its signs."""
        return self._as_file.get("clues")

    @cached_property
    def _as_file(self) -> dict[str, Any]:
        return {} if self._spec is None else tomllib.loads(self.format("toml"))

    def tolist(self) -> list[list[Value]]:
        return [list(row) for row in self._rows]

    def format(self, name: str = "text", blank: object = "") -> str:
        """As text, line, compact, csv, json, markdown, latex, svg, html or long; a generated puzzle also as toml."""
        return _core.write_grid(self._grid, name, self._givens, str(blank), self._spec)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy

        return numpy.array(self._rows, dtype=dtype)

    def __getitem__(self, index: int | tuple[int, int]) -> Any:
        return self._rows[index[0]][index[1]] if isinstance(index, tuple) else list(self._rows[index])

    def __iter__(self) -> Iterator[list[Value]]:
        return iter(self.tolist())

    def __len__(self) -> int:
        return len(self._rows)

    def __eq__(self, other: object) -> bool:
        return self._rows == (other._rows if isinstance(other, Grid) else other)

    def __hash__(self) -> int:
        return hash(tuple(map(tuple, self._rows)))

    def __repr__(self) -> str:
        invents = self._spec is not None and not self._spec.orthogonal_to and (self.regions or self.clues)
        return self.format("toml" if invents else "text").rstrip("\n")

    def _repr_svg_(self) -> str | None:
        return self.format("svg") if sum(map(len, self._rows)) <= 2500 else None


def _as_json(item: Any) -> Any:
    if hasattr(item, "tolist"):
        item = item.tolist()
    if isinstance(item, list | tuple | range):
        return [_as_json(part) for part in item]
    return None if item is None or item != item else str(item)  # NaN differs from itself


def as_text(grid: Any) -> str:
    """One line that the reader takes."""
    return json.dumps(_as_json(grid), ensure_ascii=False)


def read_grid(
    grid: Any, spec: _core.Spec, blank: object = None, with_factors: bool = False, **reading: Any
) -> _core.Grid:
    """From a Grid, pasted text, a file's bytes, nested lists or an array."""
    if isinstance(grid, Grid):
        return grid._grid
    text = grid if isinstance(grid, str | bytes) else as_text(grid)
    options = _core.ReadOptions()
    for key, value in reading.items():
        if key != "encoding" or isinstance(grid, bytes):
            setattr(options, key, value)
    return _core.read_grid(text, spec, "" if blank is None else str(blank), options, with_factors)
