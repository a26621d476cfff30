"""Options in combination, and what the machine can do to a run."""

import json
import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SQUARE = 'family = "grid"\nsize = "2x2"\nvalues = "1..5"\nrepeats = true\n'


def sums(groups, keys=""):
    return f'[[rule]]\nkind = "sum"\ngroups = {groups}\n' + keys.replace("; ", "\n") + "\n"


@pytest.mark.parametrize(
    ("puzzle", "options", "answer"),
    [
        (SQUARE + sums(["r1c1 r1c2 r2c1 r2c2"], "coefficients = [1, -1, -1, 1]; total = 0"), "--up-to symmetry", "22"),
        (SQUARE + sums(["r1c1 r2c2", "r1c2 r2c1"], "coefficients = [-3, -3]"), "--up-to symmetry", "22"),
        (
            'cells = "a b"\n' + sums(["a b"], "coefficients = [1, 2]; modulo = 3; total = 0"),
            "--values 0..5 --repeats --up-to rearrangement",
            "9",
        ),
        (
            'family = "grid"\nsize = 3\n' + sums(["rows"]) + sums(["columns"], "total = 3"),
            "--values non-negative --up-to symmetry --sum 2..4",
            "14",
        ),
        ('family = "magic"\nsize = 6\n' + sums(["rows"], "modulo = 2; total = 0"), "", "0"),
        (
            'cells = "a b c"\n' + sums(["a b c"], "coefficients = [1000, 2000, 5000]; total = 5000000"),
            "--values non-negative",
            "1252001",
        ),
    ],
)
def test_counts_of_puzzle_files(shell, puzzle, options, answer):
    Path("p.toml").write_text(puzzle)
    assert shell(f"luoshu count p.toml {options} --time-limit 20").stdout == answer + "\n"


@pytest.mark.parametrize(
    ("options", "answer"),
    [
        ("latin 4 --given 1,1=1 --given 1,2=1 --double-check", "0"),
        ("latin 2 --with idempotent,reduced --double-check", "0"),
        ("latin 2x3 --with first-row --by 2,2 --double-check", "1 1\n2 0\n3 1"),
        ("semimagic 3 --values non-negative --sum 1000000000 --double-check", "125000000750000001875000002250000001"),
        ("magic 2 --values integers --sum -2..2 --by sum", "-2 1\n-1 0\n0 1\n1 0\n2 1"),
        ("magic 2 --values integers --sum 1..1 --by sum", "1 0"),
        ("magic 2 --values rationals --sum 1 --by 1,1", "1/2 1"),
        ("magic 3 --values integers --sum 0..6", "infinite"),
    ],
)
def test_counts(shell, options, answer):
    assert shell(f"luoshu count {options}").stdout == answer + "\n"


@pytest.mark.parametrize(
    "options",
    [
        "magic 3 --values 1..12 --by sum",
        "magic 3 --values 1..12 --sum 9..30 --by sum",
        "magic 2 --values 1..4 --by sum",
        "latin 2 --values 'H2(0),H2(1)' --by 1,1",
        "latin 2 --values $'a\\nb,c' --by 1,1",
        "semimagic 3 --values non-negative --formula",
    ],
)
def test_merge_prints_what_the_count_did(shell, options):
    counted = shell(f"luoshu count {options} --journal j")
    assert counted.returncode == 0 and ("*t" in counted.stdout) == ("--formula" in options)
    assert shell("luoshu merge j").stdout == shell(f"luoshu count {options} --journal j").stdout == counted.stdout


def test_many_cases_are_refused_at_once_or_counted_in_little_memory(shell):
    for options in ("semimagic 16 --values non-negative --formula", "magic 6 --values 1..1000 --by sum"):
        assert shell(f"timeout 60 luoshu count {options} --threads 1").returncode == 3
    small = shell("ulimit -v 200000; luoshu count semimagic 2 --values primes:1..20000 --repeats --by 1,1 --threads 1")
    assert small.stdout.splitlines()[-1] == "19997 2262"


@pytest.mark.parametrize(
    "puzzle",
    ["semimagic 4", "magic 5", "magic 3x9", "magic 5 --with associative", "latin 8", "examples/eye-and-hair.toml",
     "semimagic 7 --values non-negative --sum 12"],
)  # fmt: skip
def test_a_split_is_the_same_under_every_vector_target(shell, puzzle):
    for vectors in ("portable", "AVX2", "AVX-512"):
        shell(f"LUOSHU_VECTORS={vectors} luoshu count {puzzle} --shard 1/50 --threads 1 --journal {vectors}")
    assert "\nend " in Path("AVX2").read_text()
    assert Path("portable").read_text() == Path("AVX2").read_text() == Path("AVX-512").read_text()


@pytest.mark.parametrize(
    ("grid", "options", "reason"),
    [
        ("2 7 6; 9 5 1; 4 3 .", "--values 1..12 --sum 18..21", "the magic sum is 15"),
        ("9 12 .; . . .; . . .", "--values 1..12 --sum 18..21", "at least 22, not 21"),
        ("13 15 4 6; 2 3 16 1; 14 8 11 5; 9 12 7 10", "", "not 34"),
    ],
)
def test_check_names_the_right_sum(shell, grid, options, reason):
    assert reason in shell(f"echo '{grid}' | luoshu check magic - {options}").stderr


def test_sizes_past_a_limit_are_status_3(shell):
    assert shell("luoshu export latin 40 --with self-orthogonal --to cnf").returncode == 3
    huge = "3999999999999999991..3999999999999999999"
    assert shell(f"luoshu export magic 3 --values {huge} --to minizinc").returncode == 3
    assert shell("timeout 60 luoshu make latin 21 --with row-complete --threads 1").returncode == 3
    for kilobytes in (30000, 40000, 60000):
        done = shell(f"ulimit -c 0 -v {kilobytes}; luoshu count magic 30 --values integers --threads 1")
        assert done.returncode in (0, 3), done.stderr


def test_a_deep_key_is_refused_and_a_comment_is_no_key(shell):
    Path("deep.toml").write_text(".".join(['"a.b c"'] * 200000) + " = 1\n")
    Path("p.toml").write_text(f'# {"a." * 999}= 1\ntitle = """\n{"b." * 999}="""\nfamily = "latin"\nsize = 3\n')
    assert "nested too deep" in shell("luoshu count deep.toml").stderr
    assert shell("luoshu count p.toml").stdout == "12\n"


@pytest.mark.parametrize("verb", ["solve --steps --given '1,1=<b>'", "count --by 1,1"])
def test_symbols_stay_text_in_markdown(shell, verb):
    text = shell(f"luoshu {verb} latin 2 --values '<b>,*x*' --format markdown").stdout
    assert r"\*x\*" in text and not re.search(r"(?<!\\)[<*]", text)


@pytest.mark.parametrize(
    ("options", "engine"),
    [
        ("star 6 --limit 20", "pdflatex"),
        ("magic 3 --values '1/3,2/3,1,1⅓,1⅔,2,2⅓,2⅔,3' --title 'Dürer – 3×3'", "pdflatex"),
        ("latin 4 --values α,ά,Ω,H₂O", "pdflatex"),
        ("latin 3 --values 甲,α,Ж --title 拉丁方", "xelatex"),
    ],
)
def test_a_latex_sheet_compiles_with_the_engine_that_it_names(shell, options, engine):
    shell(f"luoshu generate {options} --seed 1 -o sheet.tex")
    assert Path("sheet.tex").read_text().startswith(f"% !TeX program = {engine}\n")
    assert shell(f"{engine} -interaction=nonstopmode -halt-on-error sheet.tex").returncode == 0
    assert "Missing character" not in Path("sheet.log").read_text(errors="replace")


def test_ctrl_c_while_a_stage_is_written_leaves_no_temporary_file():
    command = ["luoshu", "count", "latin", "10", "--with", "reduced", "--journal", "j", "--threads", "1"]
    with subprocess.Popen(command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as run:
        while run.poll() is None and not any(name.startswith(".") for name in os.listdir()):
            pass
        run.send_signal(signal.SIGINT)
    assert run.returncode == -signal.SIGINT and not any(name.startswith(".") for name in os.listdir())


def test_a_pipe_at_a_stage_files_name_is_left_alone(shell):
    os.mkfifo("luoshu-graphs-9-4.stage")
    assert shell("timeout 60 luoshu count latin 9 --with reduced --journal j").stdout == "377597570964258816\n"
    assert Path("luoshu-graphs-9-4.stage").is_fifo()


def test_every_rank_reads_the_stage_files(shell):
    shell("luoshu count latin 9 --with reduced --shard 1/2 --journal first")
    done = shell("mpirun -n 2 luoshu-mpi count latin 9 --with reduced --journal j --stats --threads 1")
    assert done.stdout == "377597570964258816\n" and "recalled by rank 1" in done.stderr


def with_system_calls(shell, source, command):
    Path("calls.c").write_text("#include <errno.h>\n#include <unistd.h>\n" + source)
    return shell(f"cc -shared -fPIC calls.c -o calls.so && LD_PRELOAD=./calls.so luoshu {command}")


def test_a_journal_that_cannot_be_locked_is_not_written(shell):
    no_locks = "int flock(int file, int how) { errno = ENOLCK; return -1; }"
    done = with_system_calls(shell, no_locks, "count magic 4 --journal j")
    assert done.returncode == 4 and "cannot lock" in done.stderr and Path("j").read_text() == ""


def test_a_file_that_does_not_reach_the_disk_replaces_nothing(shell):
    Path("answer").write_text("old")
    done = with_system_calls(shell, "int fsync(int file) { errno = EIO; return -1; }", "count magic 4 -o answer")
    assert done.returncode == 4 and Path("answer").read_text() == "old"


def test_a_slurm_array_may_count_from_zero(shell):
    slurm = "SLURM_ARRAY_TASK_COUNT=4 SLURM_ARRAY_TASK_MAX=3 SLURM_ARRAY_TASK_ID=$task"
    shell(f"for task in 0 1 2 3; do {slurm} bash examples/count.sbatch magic 4; done")
    assert shell("luoshu merge shard-*.journal").stdout == "7040\n"


@pytest.mark.skipif(os.uname().machine != "x86_64", reason="these are x86 processors")
def test_the_kernels_compile_for_a_processor_with_avx_512(shell):
    for entry in json.loads((ROOT / "build/release/compile_commands.json").read_text()):
        if entry["file"].endswith("kernel.cpp"):
            done = shell(f"cd {entry['directory']} && {entry['command']} -march=icelake-server -fsyntax-only")
            assert done.returncode == 0, done.stderr[:2000]
