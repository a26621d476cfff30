"""Pipes that stay open, the time limit, and input whose size could make a run slow."""

import select
import signal
import subprocess
import time
from pathlib import Path

import pytest

LUO_SHU = "2 7 6 9 5 1 4 3 8\n"
PATIENCE = 30  # seconds


def start(command):
    return subprocess.Popen(
        ["luoshu", *command.split()],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        bufsize=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def ask(run, text):
    run.stdin.write(text.encode())
    assert select.select([run.stdout], [], [], PATIENCE)[0], "no answer"
    return run.stdout.readline().decode()


@pytest.mark.parametrize(
    ("command", "question", "answer"),
    [
        ("solve magic 3 - --format line", "2 7 6 9 . . . . .\n", LUO_SHU),
        ("solve magic 3 - --format line", "2 7 6\r\n9 . .\r\n. . .\r\n", LUO_SHU),
        ("solve magic - --format line", "2,7,6\n9,,\n,,8\n\n", LUO_SHU),
        ("solve magic - --format line", "[[2,7,6],[9,null,null],[4,3,8]]\n", LUO_SHU),
        ("solve magic 3 - --format line", "1 2 3 . . . . . .\n", "none\n"),
        ("check magic 3 -", LUO_SHU, "yes\n"),
        ("check hexagon 2 -", "1 2\n3 4 5\n6 7\n", "no\n"),
        ("check sudoku -", "1" * 81 + "\n", "no\n"),
        ("show - --format line", "2 7 6\n9 5 1\n4 3 8\n\n", LUO_SHU),
        ("classify - --size 3 --format json", LUO_SHU, '{"properties":["magic"'),
    ],
)
def test_each_grid_is_answered_while_the_pipe_is_open(command, question, answer):
    with start(command) as run:
        for _ in range(3):
            assert ask(run, question).startswith(answer)


@pytest.mark.parametrize(
    ("command", "question", "answer"), [("count magic 3 -", LUO_SHU, "1\n"), ("judge latin", "4\n", "24\n")]
)
def test_a_lone_question_is_answered_while_the_pipe_is_open(command, question, answer):
    with start(command) as run:
        assert ask(run, question) == answer


@pytest.mark.parametrize(
    "command",
    [
        *(f"{verb} magic 3 -" for verb in ("count", "solve", "check", "estimate", "make", "explain")),
        "export magic 3 - --to minizinc",
        "show -",
        "classify -",
        "judge latin",
    ],
)
def test_the_time_limit_ends_a_wait_for_input(command):
    with start(f"{command} --time-limit 0.05 -o out") as run:
        assert run.wait(PATIENCE) == 3
    assert not Path("out").exists() and not list(Path().glob(".luoshu-*"))


@pytest.mark.parametrize("command", ["list magic 5", "make magic 1000", "export latin 30 --to cnf"])
def test_the_time_limit_ends_a_blocked_write(command):
    with start(f"{command} --time-limit 0.3") as run:
        assert run.wait(PATIENCE) == 3


@pytest.mark.parametrize("verb", ["show", "classify"])
def test_the_time_limit_ends_endless_input_after_a_whole_answer(shell, verb):
    result = shell(f"yes {LUO_SHU.strip()} | luoshu {verb} - --size 3 --format json --time-limit 0.3")
    assert result.returncode == 3 and "time limit" in result.stderr
    assert result.stdout.endswith("\n") and len(set(result.stdout.splitlines())) == 1


def test_ctrl_c_ends_a_wait_for_input():
    with start("solve magic 3 - -o out") as run:
        deadline = time.monotonic() + PATIENCE
        while not list(Path().glob(".luoshu-*")):
            assert time.monotonic() < deadline
            time.sleep(0.01)
        run.send_signal(signal.SIGINT)
        assert run.wait(PATIENCE) == -signal.SIGINT
    assert not list(Path().glob(".luoshu-*"))


@pytest.mark.parametrize(
    ("puzzle", "order"),
    [("latin 30 --with symmetric,idempotent", 30), ("latin 101 --with symmetric,idempotent", 101), ("magic 20", 20)],
)
def test_a_grid_of_blanks_is_the_same_puzzle_as_no_grid(shell, puzzle, order):
    Path("g").write_text((". " * order + "\n") * order)
    without, blanks = (shell(f"luoshu solve {puzzle} {file} --time-limit {PATIENCE}") for file in ("", "g"))
    assert (blanks.returncode, blanks.stdout) == (without.returncode, without.stdout)
    assert blanks.returncode in (0, 1)


MANY = 1_000_000
# Each is read in about a second, and would take minutes if a step went over all the rest for each item.
LARGE_INPUTS = {
    "literal": ("show g", lambda: str([list(range(1000))] * 1000), 0),
    "strings": ("show g", lambda: str([["a", "b"] * 500] * 2000), 0),
    "arguments": ("show g", lambda: "array(" + "[1,2,3,4]," * (MANY // 5) + ")", 0),
    "table of grids": ("show g --size 2", lambda: str([[1, 2, 2, 1]] * (MANY // 2)), 0),
    "own blanks": ("show g --blank hole", lambda: "hole " * 4 * MANY, 0),
    "empty brackets": ("show g", lambda: "() " * 4 * MANY, 0),
    "no-break spaces": ("show g", lambda: "1\u00a0" * 4 * MANY, 0),
    "empty columns": ("show g", lambda: "," * MANY + "1,2\n" + "," * MANY + "2,1\n", 0),
    "latex": ("show g", lambda: "\\begin{matrix}" + "\\\\ " * 2 * MANY + "1\\end{matrix}", 0),
    "rationals": ("make grid g --values rationals --method cyclic", lambda: ("1/3 " * 300 + "\n") * 300, 2),
    "decimals": ("count ./g", lambda: 'family = "grid"\nsize = 1\nvalues = [' + "0.5," * (MANY // 2) + "]", 0),
    "commas": ("count ./g", lambda: 'family = "grid"\nsize = 1\nvalues = "' + "1，" * (MANY - 1) + '1"', 0),
}


@pytest.mark.parametrize("name", LARGE_INPUTS)
def test_reading_takes_time_in_proportion_to_the_input(shell, name):
    command, text, status = LARGE_INPUTS[name]
    Path("g").write_text(text())
    result = shell(f"luoshu {command} --time-limit {PATIENCE} >/dev/null")
    assert result.returncode == status, result.stderr
