"""The way of a call's arguments into the core."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex

from . import _core
from ._grid import read_grid
from ._keywords import Keywords

Family = str | os.PathLike[str]
Size = int | str | tuple[int, int] | list[str] | None


def _words(words: str | Iterable[object]) -> list[str]:
    return [words] if isinstance(words, str) else [str(word) for word in words]


def _lines(rows: Any) -> str:
    return rows if isinstance(rows, str) else "\n".join(" ".join(_words(row)) for row in rows)


def _givens(given: Any) -> list[str]:
    if not isinstance(given, Mapping):
        return _words(given)
    return [f"{','.join(_words(cell))}={value}" for cell, value in given.items()]


def translate(
    family: Family, size: Size, keywords: Keywords, limit: int | None = None, with_factors: bool = False
) -> tuple[_core.Spec, _core.Options]:
    rest: dict[str, Any] = {key: value for key, value in keywords.items() if value is not None}
    _core.speak(rest.pop("lang", "en"))
    if unknown := rest.keys() - Keywords.__annotations__.keys():
        _core.refuse("unknown-keyword", min(unknown))

    name = os.fspath(family)
    spec = _core.read_puzzle_file(name) if name.endswith(".toml") else _core.Spec()
    if not name.endswith(".toml"):
        spec.family = name
    if size is not None:
        spec.size = (
            (" " if spec.family == "cells" else "x").join(_words(size)) if isinstance(size, tuple | list) else str(size)
        )
    for text in _words(rest.pop("rule", [])):
        spec.require(text)
    omitted = rest.pop("omit", [])
    spec.omit += [",".join(_words(cell)) for cell in ([omitted] if isinstance(omitted, str) else omitted)]
    if "regions" in rest:
        spec.regions = _lines(rest.pop("regions"))
    if not isinstance(rest.get("clues", 0), SupportsIndex):
        spec.clues = _givens(rest.pop("clues"))
    for key in rest.keys() & {"difficulty", "operations"}:
        rest[key] = ",".join(_words(rest[key]))
    spec.with_ += _words(rest.pop("with_", []))
    if "values" in rest:
        spec.values = _core.list_of_values(_words(rest.pop("values"))) or ","
    if "repeats" in rest or "distinct" in rest:
        spec.repeats, spec.distinct = rest.pop("repeats", False), rest.pop("distinct", False)
    spec.sum = str(rest.pop("sum", spec.sum))
    spec.givens += _givens(rest.pop("given", []))
    reading = {key: rest.pop(key) for key in rest.keys() & {"blank", "labels", "encoding", "range", "columns"}}
    if "columns" in reading:
        reading["columns"] = ",".join(_words(reading["columns"])).split(",")
    if "grid" in rest:
        spec.grid = read_grid(rest.pop("grid"), spec, with_factors=with_factors, **reading)
    spec.orthogonal_to = [read_grid(square, _core.Spec()) for square in rest.pop("orthogonal_to", [])]
    if "minimise" in rest and "maximise" in rest:
        _core.refuse("minimise-and-maximise")
    for key in rest.keys() & {"minimise", "maximise"}:
        goal = rest.pop(key)
        of, grid = (goal, None) if isinstance(goal, str) else (goal[0], read_grid(goal[1], _core.Spec()))
        spec.aim(of, key == "maximise", grid)
    if "second_values" in rest:
        rest["second_values"] = _core.list_of_values(_words(rest["second_values"]))

    for key, number in (("threads", rest.get("threads")), ("seed", rest.get("seed")), ("limit", limit)):
        if number is not None and not 0 <= number < 2 ** (32 if key == "threads" else 64):
            _core.refuse("number-out-of-range", key, str(number))
    if "time_limit" in rest:
        rest["time_limit"] = float(rest["time_limit"])
    if "replace" in rest:
        rest["replace"] = [max(0, min(number, 2**63)) for number in rest["replace"]]
    if "journal" in rest:
        rest["journal"] = os.fspath(rest["journal"])
    options = _core.Options()
    for key, value in {**rest, "limit": limit}.items():
        setattr(options, key, value)
    return spec, options
