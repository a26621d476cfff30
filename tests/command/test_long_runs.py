import os
import random
import signal
import subprocess
import time
from pathlib import Path

import pytest


def records():
    return Path("j").read_text().count("\n") if Path("j").exists() else 0


def test_fifty_kills_never_change_the_total(shell):
    moments, resumed = random.Random(1), 0
    for _ in range(50):
        before = records()
        run = subprocess.Popen(
            ["luoshu", "count", "magic", "5", "--journal", "j", "--threads", str(moments.randint(1, 3))],
            stdout=subprocess.PIPE,
        )
        time.sleep(moments.uniform(0, 0.6))
        run.kill()
        output = run.communicate()[0]
        assert run.returncode in (0, -signal.SIGKILL)
        resumed += 0 < before < records()
        if output:
            assert output == b"2202441792\n"
            Path("j").unlink()
    assert shell("luoshu count magic 5 --journal j").stdout == "2202441792\n"
    assert resumed > 0


def test_a_full_disk_leaves_a_journal_that_resumes(shell):
    failed = shell("ulimit -f 1; luoshu count magic 5 --with associative --engine search --journal j")
    assert (failed.returncode, failed.stdout) == (4, "")
    assert records() > 10
    assert shell("luoshu count magic 5 --with associative --engine search --journal j").stdout == "388352\n"


def test_mpi_survives_a_killed_rank(shell):
    command = "mpirun -n 3 luoshu-mpi count magic 5 --threads 1 --journal j"
    run = subprocess.Popen(command.split(), stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    deadline = time.monotonic() + 60
    while records() < 50 and time.monotonic() < deadline:
        time.sleep(0.02)
    children = [pid for path in Path(f"/proc/{run.pid}/task").glob("*/children") for pid in path.read_text().split()]
    assert len(children) == 3
    os.kill(int(children[-1]), signal.SIGKILL)
    assert run.communicate(timeout=60)[0] == b""
    assert shell("luoshu merge j").returncode == 3
    assert shell(command).stdout == "2202441792\n"
    assert "0 recorded twice" in shell("luoshu merge j").stderr


def test_mpi_takes_every_kind_of_count(shell):
    assert shell("mpirun -n 3 luoshu-mpi count latin 8 --with reduced --double-check").stdout == "535281401856\n"
    assert shell("mpirun -n 2 luoshu-mpi count latin 4 --up-to symmetry").stdout == "108\n"
    assert shell("mpirun -n 2 luoshu-mpi count magic 2").stdout == "0\n"
    assert shell("mpirun -n 2 luoshu-mpi count magic 7").returncode == 3


def test_the_slurm_script_counts_its_shard(shell):
    for task in (1, 2):
        shell(f"SLURM_ARRAY_TASK_ID={task} SLURM_ARRAY_TASK_COUNT=2 bash examples/count.sbatch latin 8 --with reduced")
    assert shell("luoshu merge shard-*.journal").stdout == "535281401856\n"


@pytest.mark.parametrize(
    "count",
    [
        "semimagic 5 --values non-negative --formula",
        "semimagic 4 --values non-negative --sum 0..9 --by sum --format csv",
        "semimagic 5 --values non-negative --sum 1000",
        "magic 3 --values -4..4 --by 1,2",
        "magic 3x7",
    ],
)
def test_tables_and_formulas_survive_shards_and_ranks(shell, count):
    whole = shell(f"luoshu count {count}")
    assert whole.returncode == 0
    for shard in (1, 2):
        assert shell(f"luoshu count {count} --shard {shard}/2 --journal j{shard}").returncode == 0
    assert shell("luoshu merge j1 j2" + (" --format csv" if "csv" in count else "")).stdout == whole.stdout
    assert shell(f"luoshu count {count} --journal j1").stdout == whole.stdout
    assert shell(f"mpirun -n 2 luoshu-mpi count {count}").stdout == whole.stdout


def test_early_stages_are_kept_beside_the_journal_and_checked(shell):
    def shard(number):
        return shell(f"luoshu count latin 9 --with reduced --shard {number}/3 --journal j{number} --stats")

    assert "recalled" not in shard(1).stderr
    assert "recalled: luoshu-graphs-9-4.stage" in shard(2).stderr
    kept = Path("luoshu-graphs-9-4.stage")
    whole = kept.read_bytes()
    kept.write_bytes(whole[:500] + bytes([whole[500] ^ 1]) + whole[501:])
    assert "damaged" in shard(3).stderr
    assert kept.read_bytes() == whole
    assert shell("luoshu merge j1 j2 j3").stdout == "377597570964258816\n"


def test_a_census_that_cannot_fit_is_refused_at_once(shell):
    refused = shell("ulimit -v 2000000; luoshu count latin 11 --journal j")
    assert refused.returncode == 3
    assert "GiB" in refused.stderr
