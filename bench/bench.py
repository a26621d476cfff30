"""The benchmark behind docs/performance.md. It checks every answer, and prints Markdown tables."""

import argparse
import json
import random
import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path

from prices import judge_forecasts, write_prices
from published import published
from timing import Run, built_release, gecode, heading, median_walls, require, row, run

SEEDS = range(1, 6)

# A puzzle, its count, and whether `plain` and Gecode are worth racing.
COUNTS = [
    ("magic 4", 7040, True),
    ("magic 4 --values 0..9 --repeats", 7130034, True),
    ("magic 4 --values 1..24", 15347840, False),
    ("magic 5 --with associative", 388352, True),
    ("magic 5 --with pandiagonal", 28800, True),
    ("magic 5", 2202441792, False),
    ("magic 5 --given 3,3=1", 34926336, False),
    ("magic 5 --given 1,3=7", 86287632, False),
    ("latin 6 --with first-row", 1128960, True),
    ("latin 7 --with first-row", 12198297600, False),
    ("latin 9 --with reduced", 377597570964258816, False),
    ("latin 10 --with reduced", 7580721483160132811489280, False),
    ("latin 4x11 --with reduced", 143968880078466048, False),
    ("latin 4x12 --with reduced", 188237563987982390784, False),
    ("latin 5x11 --with reduced", 7533492323047902093312, False),
    ("latin 6x12 --with reduced", 16790769154925929673725062021120, False),
    ("latin 8 --with diagonal,first-row", 7447587840, False),
    ("sudoku 9", 6670903752021072936960, False),
    ("star 6", 960, True),
    ("hexagon 3", 12, True),
    ("magic 3 --values primes:1..1000", 1272, True),
    ("$EXAMPLES/anti-magic.toml", 24960, True),
    ("$EXAMPLES/magic-ring.toml", 12, True),
]

# Each beside a hundred of the rival's nearest grade.
POSING = [
    ("calcudoku 6 --difficulty easy", "sgt-keen --generate 100 6de"),
    ("calcudoku 6 --difficulty medium", "sgt-keen --generate 100 6dn"),
    ("calcudoku 6 --difficulty hard", "sgt-keen --generate 100 6dh"),
    ("calcudoku 6 --difficulty expert", "sgt-keen --generate 100 6dx"),
    ("calcudoku 9 --difficulty hard", "sgt-keen --generate 100 9dh"),
    ("sudoku 9 --difficulty easy", "sgt-solo --generate 100 3x3dt"),
    ("sudoku 9 --difficulty medium", "sgt-solo --generate 100 3x3db"),
    ("sudoku 9 --difficulty hard", "sgt-solo --generate 100 3x3di"),
    ("sudoku 9 --difficulty expert", "sgt-solo --generate 100 3x3de"),
    ("killer 9 --difficulty hard", "sgt-solo --generate 100 3x3k"),
    ("jigsaw 9 --difficulty medium", "sgt-solo --generate 100 9jdb"),
    ("sudoku 9 --difficulty medium", "qqwing --generate 100 --difficulty easy"),
    ("sudoku 9 --difficulty hard", "qqwing --generate 100 --difficulty intermediate"),
    ("sudoku 9 --difficulty expert", "qqwing --generate 100 --difficulty expert"),
]

# A puzzle, and part of its answer in JSON.
WITHOUT_VISITING = [
    ("semimagic 5 --values non-negative --formula", "4718075"),
    ("semimagic 8 --values non-negative --formula", "12816077964079346687829905128694016"),
    ("semimagic 9 --values non-negative --formula", "7658969897501574748537755050756794492337074203099"),
    (
        "semimagic 10 --values non-negative --formula",
        "5091038988117504946842559205930853037841762820367901333706255223000",
    ),
    ("$EXAMPLES/eye-and-hair.toml", "1225914276768514"),
    ("magic 3x11", "62321229813427200"),
    ("magic 4x6", "386078417280"),
    ("magic 3x13", "6099281499986606131200"),
    ("magic 6 --with concentric --up-to symmetry", "736347893760"),
    ("magic 7 --with concentric --up-to symmetry", "3835791613181952000"),
]

PUZZLES = [row[0] for row in COUNTS] + [row[0] for row in WITHOUT_VISITING]

# A name, a verb, the puzzle, and its number of solutions. Gecode finds them all in our export, or else the first.
CONTESTS = [
    (
        "方格填数",
        "count",
        "grid 3x4 --omit 1,1 --omit 3,4 --values 0..9 --rule 'for x y in touching: abs(x - y) != 1'",
        1580,
    ),
    ("凑算式", "count", "cells 'A B C D E F G H I' --values 1..9 --rule 'A + B/C + [DEF]/[GHI] = 10'", 29),
    (
        "三羊献瑞",
        "count",
        "cells '祥 瑞 生 辉 三 羊 献 气' --values 0..9 --rule '[祥瑞生辉] + [三羊献瑞] = [三羊生瑞气]'",
        1,
    ),
    ("SEND + MORE", "count", "cells 'S E N D M O R Y' --values 0..9 --rule '[SEND] + [MORE] = [MONEY]'", 1),
    ("P1549", "solve --least", "grid 4x4 --given 1,1=1 --rule 'for x y in adjacent: prime(x + y)'", None),
    ("纸牌三角形", "count", "triangle 4", 864),
]

# A command, its input, and how its output starts.
START_UPS = [
    ("count magic 4", "", "7040"),
    ("count magic 4 --lang zh", "", "7040"),
    ("judge lanqiao-magic4", "", "416"),
    ("judge p1274", "1 1", "1 4 13 16"),
    ("judge latin", "7", "12198297600"),
    ("solve magic $EXAMPLES/fill-in.txt --unique", "", "16  3  2 13"),
    ("solve hexagon 3 --given 1,1=15 --given 1,2=13 --unique", "", "15  13  10"),
    ("count $EXAMPLES/anti-magic.toml --up-to symmetry", "", "3120"),
    ("solve $EXAMPLES/birthday.toml", "", "22 12 18 87"),
]

# A command and its files, in the folder {0}. Each check or solve reads what the one above it wrote.
STREAMS = [
    ("list magic 5 --up-to symmetry --unordered --format line", "-o /dev/null"),
    ("list magic 5 --unordered --format line --limit 1000000", "-o {0}/million"),
    ("check magic", "{0}/million -o /dev/null"),
    ("check magic --all", "{0}/million -o /dev/null"),
    ("count magic 5 --by 3,3", ""),
    ("count magic 5 --by 1,2", ""),
    ("make magic 5000", "-o {0}/large"),
    ("check magic 5000", "{0}/large"),
    ("sample latin 50 --seed 1", "-o {0}/sample"),
    ("generate sudoku 9 --difficulty expert --seed 1", "-o {0}/sudoku"),
    ("generate magic 4 --difficulty expert --seed 1", "-o {0}/magic"),
    ("generate sudoku 9 --difficulty expert --seed 1 --limit 100", "-o {0}/hundred --answers {0}/key"),
    ("solve sudoku --unique", "{0}/hundred -o {0}/solved"),
    ("generate magic 4 --limit 100 --format html", "-o {0}/sheet.html"),
    ("generate sudoku 9 --limit 100 --format html", "-o {0}/sheet.html"),
    ("make latin 1002 --method orthogonal", "-o {0}/pair"),
    ("solve magic 4 --values primes:1..200 --minimise sum", ""),
    ("solve magic 5 --values primes:1..300 --minimise sum", ""),
    ("make latin 64 --method orthogonal --squares 63", "-o {0}/set"),
    ("make latin 9", "-o {0}/cyclic"),
    ("count latin 9 --with first-row --orthogonal-to", "{0}/cyclic"),
]


def counts(limit: float) -> None:
    heading("`count`", "CPU", "cores", "MiB", "`plain`", "Gecode")
    for puzzle, expected, race in COUNTS:
        ours = run(f"luoshu count {puzzle}")
        require(ours.output == f"{expected}\n", puzzle)
        rivals: list[Run | str] = ["", ""]
        if race:
            plain = run(f"luoshu count {puzzle} --engine plain --force", limit)
            peer = gecode(run(f"luoshu export {puzzle} --to minizinc").output, "-a", limit)
            require(not plain.finished or plain.output == ours.output, f"{puzzle} by plain")
            require(not peer.finished or peer.output.count("-" * 10) == expected, f"{puzzle} by Gecode")
            rivals = [plain, peer]
        row(
            f"`{puzzle.replace('$EXAMPLES', 'examples')}`",
            ours,
            f"{ours.cpu / ours.wall:.1f}",
            f"{ours.mebibytes:.0f}",
            *rivals,
        )


def contests(limit: float) -> None:
    heading("Problem", "Luoshu", "MiniZinc with Gecode", "Gecode alone")
    for name, verb, puzzle, expected in CONTESTS:
        ours = min((run(f"luoshu {verb} {puzzle}") for _ in range(5)), key=lambda each: each.cpu)
        model, flags = run(f"luoshu export {puzzle} --to minizinc").output, "-a" if expected else ""
        peer = run(f"minizinc --solver gecode {flags} --input-from-stdin", limit, model)
        require(ours.status == 0 and (not expected or ours.output == f"{expected}\n"), name)
        require(not peer.finished or peer.output.count("-" * 10) == (expected or 1), f"{name} by Gecode")
        row(name, ours, peer, gecode(model, flags, limit))


def posing(_limit: float) -> None:
    heading("`generate`", "ms each", "Rival", "ms each")
    for puzzle, rival in POSING:
        ours = run(f"luoshu generate {puzzle} --limit 100 --seed 1 --threads 1 --format json")
        peer = run(rival if rival.startswith("qqwing") else f"/usr/games/{rival}")
        require(ours.output.count("\n") == 100 and peer.status == 0, puzzle)
        row(f"`{puzzle}`", f"{10 * ours.cpu:.2g}", f"`{rival}`", f"{10 * peer.cpu:.2g}")
    heading("Job", "CPU")
    with tempfile.TemporaryDirectory() as folder:
        book = '[[section]]\nfamily = "calcudoku"\nsize = 6\nlimit = 100\ndifficulty = "easy,medium,hard"\n'
        Path(folder, "book.toml").write_text(book)
        row("A book of 100 Calcudokus of order 6, easy to hard", run(f"luoshu book {folder}/book.toml --seed 1"))
    experts = run("luoshu generate sudoku 9 --difficulty expert --limit 100 --seed 1").output
    row("`grade` 100 expert Sudokus", run("luoshu grade sudoku -", text=experts))


def roots(_limit: float) -> None:
    heading("`count`", "CPU", "cores", "MiB")
    for puzzle, expected in WITHOUT_VISITING:
        ours = run(f"luoshu count {puzzle} --format json")
        require(f'"{expected}"' in ours.output, puzzle)
        row(
            f"`{puzzle.replace('$EXAMPLES', 'examples')}`", ours, f"{ours.cpu / ours.wall:.1f}", f"{ours.mebibytes:.0f}"
        )
    lines = [[int(divmod(cell, 5)[axis] == index) for cell in range(25)] for axis in (0, 1) for index in range(5)]
    equations = "\n".join(" ".join(str(a - b) for a, b in zip(line, lines[0], strict=True)) for line in lines[1:])
    with tempfile.TemporaryDirectory() as folder:
        grading = " ".join(map(str, lines[0]))
        Path(folder, "b5.in").write_text(f"amb_space 25\nequations 9\n{equations}\ngrading\n{grading}\nHilbertSeries\n")
        peer = run(f"normaliz {folder}/b5")
        require("4718075" in Path(folder, "b5.out").read_text(), "order 5 by Normaliz")
        row("The formula of order 5 by Normaliz", peer, f"{peer.cpu / peer.wall:.1f}", f"{peer.mebibytes:.0f}")


def start_ups(_limit: float) -> None:
    heading("Whole process", "ms", "over `/bin/true`")
    for job, text, start in START_UPS:
        require(run(f"luoshu {job}", text=text).output.lstrip().startswith(start), job)
        ours, nothing = median_walls([f"luoshu {job}", "/bin/true"], text)
        row(
            f"`{job.replace('$EXAMPLES', 'examples')} {text}`".replace(" `", "`"),
            f"{1000 * ours:.1f}",
            f"{ours / nothing:.1f}",
        )


def streams(_limit: float) -> None:
    heading("Job", "CPU", "MiB")
    with tempfile.TemporaryDirectory() as folder:
        for job, files in STREAMS:
            done = run(f"luoshu {job} {files.format(folder)}")
            require(done.status == (1 if "--all" in job else 0), job)
            row(f"`{job}`", done, f"{done.mebibytes:.0f}")
        require(Path(folder, "solved").read_text() == Path(folder, "key").read_text(), "the hundred Sudokus")
        for family in ("sudoku", "magic"):
            require(run(f"luoshu count {family} {folder}/{family}").output == "1\n", f"the generated {family}")


def shuffled(puzzle: str, rng: random.Random) -> str:
    rows, columns = ([3 * band + i for band in rng.sample(range(3), 3) for i in rng.sample(range(3), 3)] for _ in "rc")
    renamed = str.maketrans("123456789", "".join(rng.sample("123456789", 9)))
    return "".join(puzzle[9 * row + column] for row in rows for column in columns).translate(renamed)


def sudokus(_limit: float) -> None:
    """Each is solved and proved unique. `qqwing` gets a hundredth of them."""
    heading("Sudokus", "µs each", "cores", "MiB")
    posed = run("luoshu generate sudoku 9 --difficulty expert --seed 1 --limit 200 --format line").output
    rng = random.Random(1)
    puzzles = [shuffled(puzzle, rng) for puzzle in posed.replace(" ", "").split() * 1000]
    for size in (len(puzzles) // 10, len(puzzles)):
        ours = run("luoshu solve sudoku - --unique --format line", text="\n".join(puzzles[:size]))
        require(ours.status == 0, "the Sudokus")
        row(f"{size:,}", f"{1e6 * ours.cpu / size:.1f}", f"{ours.cpu / ours.wall:.1f}", f"{ours.mebibytes:.0f}")
    few = puzzles[: len(puzzles) // 100]
    peer = run("qqwing --solve --count-solutions --one-line", text="\n".join(few))
    answers = [line for line in peer.output.split() if len(line) == 81]
    require(answers == ours.output.replace(" ", "").split()[: len(few)], "the Sudokus by qqwing")
    row(f"{len(few):,} by `qqwing`", f"{1e6 * peer.cpu / len(few):.1f}", "1.0", f"{peer.mebibytes:.0f}")


def instance(family: str, order: int, givens: int, seed: int) -> str:
    cells = run(f"luoshu sample {family} {order} --seed {seed} --format line").output.split()
    kept = set(random.Random(seed).sample(range(len(cells)), givens))
    cells = [value if cell in kept else "." for cell, value in enumerate(cells)]
    return "".join(" ".join(cells[start : start + order]) + "\n" for start in range(0, len(cells), order))


def summary(runs: list[Run], limit: float) -> str:
    if not runs:
        return ""
    times = [each.cpu if each.finished else float("inf") for each in runs]
    median = statistics.median(times)
    return f"{sum(time <= limit for time in times)}/{len(runs)}" + (f", {median:.2g} s" if median <= limit else "")


def completions(limit: float) -> None:
    heading("`solve`", "givens", "Luoshu", "Gecode", "`cadical`")
    sizes = [("magic", 9, 40), ("magic", 12, 72), ("magic", 20, 200), ("magic", 30, 225), ("magic", 100, 36)]
    sizes += [("latin", n, n * n - round(1.6 * n**1.55)) for n in (30, 40, 50)]
    sizes += [("latin", n, n * n * 7 // 10) for n in (50, 70, 100)] + [("sudoku", 25, 275)]
    for family, order, givens in sizes:
        ours, peer, sat = [], [], []
        for seed in SEEDS:
            grid = instance(family, order, givens, seed)
            ours.append(run(f"luoshu solve {family} - --threads 1", limit, grid))
            kept = all(
                given in (".", value) for given, value in zip(grid.split(), ours[-1].output.split(), strict=False)
            )
            require(
                not ours[-1].finished
                or (kept and run(f"luoshu check {family} -", text=ours[-1].output).output == "yes\n"),
                grid,
            )
            if order <= 30:
                model = run(f"luoshu export {family} - --to minizinc", text=grid).output
                peer.append(
                    gecode(
                        model.replace("indomain_min", "indomain_random"),
                        f"-restart luby -restart-scale 100 -r {seed}",
                        limit,
                    )
                )
            if family != "magic" and order <= 50:
                sat.append(run("cadical -q", limit, run(f"luoshu export {family} - --to cnf", text=grid).output))
        row(f"{family} {order}", givens, *(summary(runs, limit) for runs in (ours, peer, sat)))


def long_runs(_limit: float) -> None:
    heading("`count magic 5`", "Figure")
    with tempfile.TemporaryDirectory() as folder:
        jobs = {
            "plain": "luoshu count magic 5 --threads 2",
            "journal": f"luoshu count magic 5 --threads 2 --journal {folder}/j",
            "mpi": "mpirun -n 2 luoshu-mpi count magic 5 --threads 1",
        }
        runs: dict[str, Run] = {}
        # The best of several turns, since the differences are smaller than a shared machine's noise.
        for name in [*jobs] * 7:
            Path(folder, "j").unlink(missing_ok=True)
            done = run(jobs[name])
            require(done.output == "2202441792\n", name)
            runs[name] = min(done, runs.get(name, done), key=lambda each: each.cpu)
        start_up = run("mpirun -n 2 luoshu-mpi count magic 1").wall
        turns = [
            [run(f"luoshu count magic 5 --shard {i}/16 --journal {folder}/s{i}-{turn}").cpu for i in range(1, 17)]
            for turn in range(5)
        ]
        shards = [min(times) for times in zip(*turns, strict=True)]
        require(run(f"luoshu merge {folder}/s*").output == "2202441792\n", "the shards")
    row("CPU with a journal, over without", f"{runs['journal'].cpu / runs['plain'].cpu:.2f}")
    row(
        "Wall time on 2 MPI ranks, less start-up, over 2 threads",
        f"{(runs['mpi'].wall - start_up) / runs['plain'].wall:.2f}",
    )
    row("The slowest of 16 shards, over their mean", f"{max(shards) / statistics.mean(shards):.2f}")


def estimates(_limit: float) -> None:
    heading("`estimate`", "seconds", "estimate", "95% interval", "published")
    published = {
        "magic 6 --up-to symmetry": "1.7754e19", "magic 7 --up-to symmetry": "3.7981e34",
        "magic 8 --up-to symmetry": "5.2225e54", "magic 9 --up-to symmetry": "7.8448e79",
        "magic 10 --up-to symmetry": "2.4149e110", "semimagic 6 --up-to symmetry": "9.4591e22",
        "latin 10 --with reduced": "7.5807e24", "latin 11 --with reduced": "5.3639e33",
    }  # fmt: skip
    for puzzle, truth in published.items():
        limit = 30 if puzzle.startswith("magic") else 10
        found = json.loads(run(f"luoshu estimate {puzzle} --seed 1 --time-limit {limit} --format json").output)
        reach = float(found["high"]) / float(found["estimate"]) - 1
        require(abs(float(truth) / float(found["estimate"]) - 1) < 3 * reach, puzzle)
        row(f"`{puzzle}`", limit, found["estimate"], f"±{reach:.1%}", truth)


def forecasts(limit: float) -> None:
    judge_forecasts(PUZZLES, limit)


def against(commit: str) -> None:
    """Today's command and that commit's take turns, and each time is the best of several."""
    old = built_release(commit)
    heading("Job", commit, "now", "ratio")
    for job, text, _ in (each for each in START_UPS if "--lang" not in each[0]):
        before, now = median_walls([f"{old} {job}", f"luoshu {job}"], text)
        row(f"`{job}`", f"{1000 * before:.2f} ms", f"{1000 * now:.2f} ms", f"{now / before:.2f}")
    with tempfile.TemporaryDirectory() as folder:
        jobs = [(f"count {puzzle}", "") for puzzle in PUZZLES] + STREAMS
        for family, order, givens in [("magic", 20, 200), ("magic", 30, 225), ("magic", 100, 36), ("latin", 30, 588)]:
            Path(folder, f"{family}-{order}").write_text(instance(family, order, givens, 1))
            jobs.append((f"solve {family} {order} --threads 1", f"{{0}}/{family}-{order}"))
        for job, files in jobs:
            pair = [f"{command} {job} {files.format(folder)}" for command in (old, "luoshu")]
            turns = [[run(command, 30) for command in pair]]
            if not turns[0][0].finished or turns[0][0].status > 1:
                row(f"`{job}`", "no answer", turns[0][1], "")
                continue
            turns += [[run(command) for command in pair] for _ in range(min(20, int(6 / turns[0][0].cpu)))]
            require(all(done.status <= 1 for turn in turns for done in turn), job)
            before, now = (min(turn[side].cpu for turn in turns) for side in (0, 1))
            row(f"`{job}`", f"{before:.3g} s", f"{now:.3g} s", f"{now / before:.2f}")


def main() -> None:
    every: list[Callable[[float], None]] = [counts, published, contests, posing, roots, start_ups, streams, sudokus]
    parts = {part.__name__: part for part in [*every, completions, long_runs, estimates, forecasts]}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(parts)}; all by default")
    parser.add_argument("--limit", type=float, default=5, help="seconds for each rival or instance")
    parser.add_argument("--against", metavar="COMMIT", help="only compare with the command as it was then")
    parser.add_argument("--prices", action="store_true", help="only measure the price table again")
    arguments = parser.parse_args()
    if arguments.prices:
        return write_prices(PUZZLES, arguments.limit)
    if arguments.against:
        return against(arguments.against)
    for name in arguments.parts or parts:
        parts[name](arguments.limit)


if __name__ == "__main__":
    main()
