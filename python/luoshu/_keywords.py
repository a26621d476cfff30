# Made by scripts/regenerate from apps/cli/option_table.cpp. Do not edit.
"""The command's options as keywords."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict


class Keywords(TypedDict, total=False):
    grid: Any
    regions: Any
    with_: str | Iterable[str]
    given: Mapping[tuple[int, int] | str, object] | str | Iterable[str]
    rule: str | Iterable[str]
    omit: Iterable[tuple[int, int] | str] | str
    values: str | Iterable[object]
    repeats: bool
    distinct: bool
    sum: object
    orthogonal_to: Iterable[Any]
    up_to: str
    blank: object
    labels: str
    range: str
    columns: str | Iterable[object]
    encoding: str
    double_check: bool
    force: bool
    journal: str | os.PathLike[str]
    unordered: bool
    least: bool
    unique: bool
    minimise: str | tuple[str, Any]
    maximise: str | tuple[str, Any]
    method: str
    second_values: str | Iterable[object]
    squares: int
    subjects: int
    clues: int | Mapping[str, object] | Iterable[str]
    difficulty: str | Iterable[str]
    symmetric: bool
    operations: str | Iterable[str]
    replace: Iterable[int]
    threads: int
    engine: str
    time_limit: float
    seed: int
    lang: str
