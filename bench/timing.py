"""Runs and times commands."""

import os
import signal
import statistics
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = dict(
    os.environ,
    PATH=f"{ROOT / 'build/release'}{os.pathsep}{os.environ['PATH']}",
    EXAMPLES=str(ROOT / "examples"),
    # As in the tests: MPI stays on this machine, which may be a container with only root.
    OMPI_MCA_plm="isolated",
    OMPI_MCA_btl="self,vader",
    OMPI_MCA_oob_tcp_if_include="lo",
    OMPI_ALLOW_RUN_AS_ROOT="1",
    OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1",
)


@dataclass(frozen=True)
class Run:
    output: str
    status: int  # negative if it was cut off
    cpu: float
    wall: float
    mebibytes: float

    @property
    def finished(self) -> bool:
        return self.status >= 0

    def __str__(self) -> str:
        return f"{self.cpu:.3g} s" if self.finished else f"> {self.wall:.0f} s"


def run(command: str, limit: float = 600, text: str = "") -> Run:
    """`limit` is in seconds on the clock, and `text` is the standard input."""
    with (
        tempfile.TemporaryFile("w+") as source,
        tempfile.TemporaryFile("w+") as sink,
        tempfile.NamedTemporaryFile("r") as peak,
    ):
        source.write(text)
        source.seek(0)
        start = time.monotonic()
        process = subprocess.Popen(
            # A child of this process would report at least this process's memory.
            ["time", "-q", "-f", "%M", "-o", peak.name, "sh", "-c", f"exec {command}"],
            stdin=source,
            stdout=sink,
            stderr=subprocess.DEVNULL,
            env=ENVIRONMENT,
            start_new_session=True,
        )
        timer = threading.Timer(limit, os.killpg, [process.pid, signal.SIGKILL])
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        wall, process.returncode = time.monotonic() - start, os.waitstatus_to_exitcode(status)
        timer.cancel()
        sink.seek(0)
        return Run(sink.read(), process.returncode, usage.ru_utime + usage.ru_stime, wall, int(peak.read() or 0) / 1024)


def median_walls(commands: list[str], text: str) -> list[float]:
    """For commands too quick for `run`, whose shell would take as long. They take turns."""
    walls: list[list[float]] = [[] for _ in commands]
    for _ in range(200):
        for command, own in zip(commands, walls, strict=True):
            words = [word.replace("$EXAMPLES", ENVIRONMENT["EXAMPLES"]) for word in command.split()]
            start = time.monotonic()
            subprocess.run(words, input=text, text=True, capture_output=True, env=ENVIRONMENT, check=True)
            own.append(time.monotonic() - start)
    return [statistics.median(own) for own in walls]


def gecode(model: str, flags: str, limit: float) -> Run:
    """Times the solver alone, with Gecode's own all-different: Debian's MiniZinc would break it into pairs."""
    model = model.replace('include "alldifferent.mzn";', "predicate all_different_int(array[int] of var int: x);")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "m.mzn").write_text(model.replace("alldifferent(", "all_different_int("))
        subprocess.run(
            ["minizinc", "--solver", "gecode", "-c", f"{folder}/m.mzn"], check=True, stderr=subprocess.DEVNULL
        )
        return run(f"fzn-gecode {flags} {folder}/m.fzn", limit)


def built_release(commit: str) -> Path:
    """The command as it was at that commit, built once."""
    folder = ROOT / "build" / f"at-{commit}"
    if not folder.exists():
        subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
        subprocess.run(["git", "checkout", "--quiet", commit], cwd=folder, check=True)
    if not (folder / "build/release/luoshu").exists():
        subprocess.run([folder / "scripts/run", "--version"], check=True, stdout=subprocess.DEVNULL)
    return folder / "build/release/luoshu"


def require(holds: bool, what: str) -> None:
    if not holds:
        raise SystemExit(f"wrong answer: {what}")


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))
