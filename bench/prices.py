"""Measures what each method's work takes in seconds, and how well forecasts and choices then hold."""

import math
import re
import statistics
from collections import defaultdict
from typing import NamedTuple

from timing import ROOT, heading, row, run

TARGETS = ["portable", "AVX2", "AVX-512"]
TABLE = ROOT / "src/plan/price_table.inc"
# Shorter runs mostly measure the planning.
SHORTEST = 0.05
# How many times as long a count may take without vectors.
SLOWEST = 25


class Timing(NamedTuple):
    method: str
    work: float
    forecast: float
    seconds: float


def figure(text: str, name: str) -> str:
    found = re.search(rf"^{name}: (.*)$", text, re.MULTILINE)
    return found[1] if found else ""


def in_seconds(words: str) -> float:
    number, unit = words.split()[:2]
    return float(number) * {"s": 1, "minutes": 60, "hours": 3600, "days": 86400, "years": 3.156e7}[unit]


def timed(puzzle: str, engine: str, target: str, limit: float) -> Timing | None:
    """A count that passes the limit has infinite seconds. None if the engine refuses."""
    options = f"--engine {engine} --stats --time-limit {limit}"
    done = run(f"env LUOSHU_VECTORS={target} luoshu count {puzzle} {options} 2>&1")
    method = re.search(r"\(([^+)]+)", figure(done.output, "engine"))
    if method is None or not figure(done.output, "work"):
        return None
    forecast = in_seconds(figure(done.output, "forecast"))
    return Timing(method[1], float(figure(done.output, "work")), forecast, math.inf if done.status else done.cpu)


def write_prices(puzzles: list[str], limit: float) -> None:
    """A price is the geometric mean of the least and the greatest ratio, which makes the worst miss least."""
    ratios: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for puzzle in puzzles:
        for target in reversed(TARGETS):
            is_reference = target == TARGETS[-1]
            timing = timed(puzzle, "auto", target, limit if is_reference else SLOWEST * limit)
            if timing is None or (is_reference and not SHORTEST < timing.seconds < math.inf):
                break
            if timing.seconds < math.inf:
                ratios[timing.method][target].append(timing.seconds / timing.work)
    lines = ["// Made by `scripts/bench --prices` on the Zen 5 of docs/performance.md. Do not edit."]
    for method, by_target in sorted(ratios.items()):
        known = {target: statistics.geometric_mean([min(own), max(own)]) for target, own in by_target.items()}
        prices = [known.get(target, max(known.values())) for target in TARGETS]
        lines.append(f'{{"{method}", {{{", ".join(f"{price:.2g}" for price in prices)}}}}},')
    TABLE.write_text("\n".join(lines) + "\n")


def judge_forecasts(puzzles: list[str], limit: float) -> None:
    heading("`count`", "vectors", "method", "CPU", "over its forecast", "over the best engine")
    for puzzle in puzzles:
        for target in reversed(TARGETS):
            chosen = timed(puzzle, "auto", target, limit)
            if chosen is None or not SHORTEST < chosen.seconds < math.inf:
                continue
            engines = ("search", "lines", "lanes", "graphs", "roots")
            others = [timed(puzzle, engine, target, chosen.seconds / 2) for engine in engines]
            best = min([chosen.seconds, *(other.seconds for other in others if other)])
            ratios = f"{chosen.seconds / chosen.forecast:.2g}", f"{chosen.seconds / best:.2g}"
            row(f"`{puzzle}`", target, chosen.method, f"{chosen.seconds:.3g} s", *ratios)
