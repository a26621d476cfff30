import contextlib
import json
import os
import pty
import signal
import subprocess
import time
from pathlib import Path
from xml.dom import minidom

import pytest


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("luoshu", 2, "--help"),
        ("luoshu cuont magic 4", 2, "unknown verb"),
        ("luoshu count magic", 2, "size"),
        ("luoshu count magic -4", 2, "size"),
        ("luoshu count magic 4 --wiht corners", 2, "--wiht"),
        ("luoshu count magic 4 --limit 3", 2, "does not go with count"),
        ("luoshu count magic 4 --threads 0", 2, "--threads"),
        ("luoshu count magic 4 --time-limit nan", 2, "--time-limit"),
        ("luoshu count magic 4 --shard 1/2", 2, "--journal"),
        ("luoshu count magic 4 --engine sat", 2, "only finds"),
        ("luoshu solve magic missing.txt", 2, "missing.txt"),
        ("echo 5 1 | luoshu judge p1274", 2, "5,1"),
        ("echo five | luoshu judge latin", 2, "five"),
        ("sed s/kind/knid/ examples/triangle.toml >p.toml; luoshu count p.toml", 2, "p.toml:10: unknown key 'knid'"),
        (
            "sed 's/a c f/a c z/' examples/triangle.toml >p.toml; luoshu count p.toml",
            2,
            "p.toml:11: groups: there is no",
        ),
        ('printf \'family = "magic"\\n\\ngrid = """\\n1 2\\n3\\n"""\' >p.toml; luoshu count p.toml', 2, "p.toml:5"),
        (
            'printf \'family = "magic"\\nsize = 3\\nvalues = "1..8"\' >p.toml; luoshu count p.toml',
            2,
            "p.toml:3: values",
        ),
        ("luoshu count examples/triangle.toml --values 1..5", 2, "luoshu: the free shape has 6 cells"),
        ("luoshu solve magic 2", 1, "no solution"),
        ("luoshu solve magic 3 --unique", 1, "not unique"),
        ("luoshu count magic 7", 3, "forecast"),
        ("luoshu count magic 5 --engine plain --time-limit 0.2", 3, "time limit"),
        ("luoshu list magic 4 >/dev/full", 4, "No space"),
        ("luoshu count magic 4 >/dev/full", 4, "cannot write"),
    ],
)
def test_failures_have_a_status_and_name_the_cause(shell, command, status, message):
    result = shell(command)
    assert (result.returncode, result.stdout) == (status, "")
    assert message in result.stderr


def test_p1274_has_the_judges_exact_layout(shell):
    output = shell("echo 1 1 | luoshu judge p1274").stdout
    assert output.startswith("1 4 13 16 \n14 15 2 3 \n8 5 12 9 \n11 10 7 6 \n\n")
    assert output.count("\n\n") == 216


def test_a_count_in_json(shell):
    answer = json.loads(shell("luoshu count magic 4 --up-to symmetry --format json").stdout)
    assert answer.pop("seconds") >= 0
    assert answer.pop("version") in shell("luoshu --version").stdout
    assert answer.pop("puzzle") == "magic 4, values 1..16, up to symmetry"
    assert answer == {"count": "880", "up_to": "symmetry", "engine": "search", "method": "search/2"}


def test_a_closed_pipe_ends_a_list_quietly(shell):
    result = shell("luoshu list magic 5 --format line | head -1")
    assert (result.stdout.split()[:5], result.stderr) == (["1", "2", "13", "24", "25"], "")


def test_a_failed_run_leaves_the_output_file(shell):
    Path("out").write_text("before")
    for command in ("solve magic 2", "list magic 5 --time-limit 0.2"):
        assert shell(f"luoshu {command} -o out").returncode != 0
        assert Path("out").read_text() == "before"
    shell("luoshu count magic 3 -o out")
    assert Path("out").read_text() == "8\n"
    assert not list(Path().glob(".luoshu-*"))


def test_a_terminal_gets_a_bar_and_ctrl_c_tidies_up():
    ours, theirs = pty.openpty()
    command = ["luoshu", "count", "magic", "5", "--engine", "search", "-o", "out"]
    run = subprocess.Popen(command, stderr=theirs, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    os.close(theirs)
    shown, deadline = b"", time.monotonic() + 60
    with contextlib.suppress(OSError):
        while b" left" not in shown and time.monotonic() < deadline:
            shown += os.read(ours, 4096)
    run.send_signal(signal.SIGINT)
    assert run.wait(30) == -signal.SIGINT
    assert b"counting [" in shown
    assert not Path("out").exists() and not list(Path().glob(".luoshu-*"))


def test_a_puzzle_with_no_solution_keeps_its_place(shell):
    result = shell("printf '1 .\\n. 2\\n\\n1 .\\n. .\\n' | luoshu solve latin - --format line")
    assert (result.returncode, result.stdout) == (1, "none\n1 2 2 1\n")


def test_the_key_is_what_solve_prints(shell):
    assert (
        shell("luoshu generate sudoku 9 --limit 3 --answers key >p && luoshu solve sudoku p | cmp - key").returncode
        == 0
    )


def test_pictures_mark_faults_and_lay_out_sheets(shell):
    picture = minidom.parseString(shell("echo 8 1 6 3 5 7 4 2 9 | luoshu check semimagic - --format svg").stdout)
    assert sum(cell.getAttribute("fill") == "#fbd5d0" for cell in picture.getElementsByTagName("rect")) == 6
    sheet = minidom.parseString(shell("luoshu generate star 6 --limit 4 --format svg").stdout)
    assert len(sheet.getElementsByTagName("circle")) == 48
