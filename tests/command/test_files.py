"""No file is damaged, whatever is closed, linked or redirected."""

import json
from pathlib import Path
from xml.dom import minidom

import pytest

# Each ends with the option that names a file.
WRITERS = ["luoshu make latin 2 -o", "luoshu generate latin 2 --seed 1 --given 1,1=1 >/dev/null --answers"]
SQUARE = "1 2\n2 1\n"


def temporary_files():
    return list(Path().rglob(".luoshu-*"))


@pytest.mark.parametrize("closed", ["2>&-", "<&- 2>&-", "<&- >&- 2>&-"])
@pytest.mark.parametrize("writer", WRITERS)
def test_nothing_meant_for_a_closed_stream_lands_in_a_file(shell, writer, closed):
    assert shell(f"exec {closed}; {writer} out --stats").returncode == 0
    assert Path("out").read_text() == SQUARE


def test_closed_streams_still_fail(shell):
    assert shell("luoshu generate sudoku 4 --answers key >&-").returncode == 4
    assert shell("luoshu generate sudoku 4 -o out --answers /dev/fd/3 3>&-").returncode == 4
    assert shell("luoshu show - -o out <&-").returncode == 2
    assert not Path("key").exists() and not Path("out").exists()
    assert shell("luoshu count magic 4 --journal j --stats 2>&- >/dev/null; luoshu merge j").stdout == "7040\n"


@pytest.mark.parametrize("writer", WRITERS)
def test_a_descriptor_is_written_where_it_stands(shell, writer):
    assert shell(f"echo old >log; {writer} /dev/fd/5 5>>log; cat log").stdout == "old\n" + SQUARE
    assert (
        shell(f"echo old >log; ln -s /dev/fd/2 link; {writer} link --quiet 2>>log; cat log").stdout == "old\n" + SQUARE
    )


@pytest.mark.parametrize("writer", WRITERS)
def test_links_and_long_names(shell, writer):
    name = "a" * 255
    assert shell(f"mkdir d; ln -s {name} d/near; ln -s d/near far; {writer} far").returncode == 0
    assert Path("far").is_symlink() and Path("d", name).read_text() == SQUARE
    assert shell(f"ln -s loop loop; {writer} loop").returncode == 4
    assert shell(f"chmod 600 far; {writer} far; stat -Lc %a far").stdout == "600\n"


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("generate sudoku 4 --answers old >/dev/full", 4),
        ("generate sudoku 4 -o old --answers /dev/full", 4),
        ("generate sudoku 4 -o old --answers soft", 2),
        ("generate sudoku 4 -o hard --answers old", 2),
        ("generate sudoku 4 --answers old >>hard", 2),
        ("count magic 3 --journal old -o soft", 2),
        ("count magic 3 --journal old >>hard", 2),
        ("count magic 3 --journal old 2>>hard", 2),
        ("merge old -o hard", 2),
        ("merge old >>soft", 2),
        ("show old >>hard", 2),
        ("solve magic 2 --format svg -o old", 1),
    ],
)
def test_a_failed_run_leaves_every_file(shell, command, status):
    shell("luoshu count magic 3 --journal old; ln old hard; ln -s old soft")
    before = Path("old").read_text()
    assert shell(f"luoshu {command}").returncode == status
    assert [Path(name).read_text() for name in ("old", "hard", "soft")] == [before] * 3
    assert not temporary_files()


def test_a_link_to_a_journal_that_is_yet_to_be_made(shell):
    assert shell("ln -s j link; luoshu count magic 3 --journal j -o link").returncode == 2


@pytest.mark.parametrize("verb", ["check magic 3 -", "solve magic 3 -", "show - --size 3", "classify - --size 3"])
@pytest.mark.parametrize("output", [">/dev/full", ">&-", "-o /dev/full"])
def test_a_failed_write_ends_the_run(shell, verb, output):
    assert shell(f"yes 2 7 6 9 5 1 4 3 8 | timeout 60 luoshu {verb} {output}").returncode == 4


def test_an_empty_list_is_an_empty_picture(shell):
    for command in ("list magic 2", "sample latin 3 --limit 0", "generate latin 3 --limit 0"):
        assert minidom.parseString(shell(f"luoshu {command} --format svg").stdout).documentElement.tagName == "svg"


@pytest.mark.parametrize("verb", ["make", "list", "solve"])
@pytest.mark.parametrize(("symbol", "form"), [(r"a\xff", "json"), (r"a\xed\xa0\x80", "svg"), (r"a\xef\xbf\xbe", "svg")])
def test_a_symbol_that_the_format_cannot_hold_is_bad_input(shell, verb, symbol, form):
    result = shell(f"luoshu {verb} latin 2 --values $'{symbol},b' --format {form}")
    assert (result.returncode, result.stdout) == (2, "")


def test_a_report_is_json_whatever_its_faults_quote(shell):
    report = shell(r"""printf 'c b\nb c\n' | luoshu check latin - --values $'a\xff"\\\x01,b' --format json 2>&-""")
    assert 'a\ufffd"\\\x01' in json.loads(report.stdout)["faults"][0]


def test_exports_past_a_limit_have_status_3(shell):
    rows = ", ".join(['"rows"'] * 1000)
    Path("p.toml").write_text(f'family = "latin"\nsize = 90\n[[rule]]\nkind = "distinct"\ngroups = [{rows}]')
    Path("q.toml").write_text(f'family = "grid"\nsize = 900\n[[rule]]\nkind = "sum"\npower = 64\ngroups = [{rows}]')
    for command in ("latin 200 --to cnf", "latin 9000 --to cnf", "p.toml --to cnf", "q.toml --to minizinc"):
        result = shell(f"luoshu export {command}")
        assert (result.returncode, "at most" in result.stderr) == (3, True)


@pytest.mark.parametrize(
    ("puzzle", "noted"),
    [
        ("magic 4 --with bimagic", False),
        ("magic 3 --values 1000000001..1000000009", True),
        ("magic 4 --with bimagic --values 50001..50016", True),
        ("magic 3 --values integers --sum 3000000000", True),
    ],
)
def test_a_model_beyond_32_bits_has_a_note(shell, puzzle, noted):
    result = shell(f"luoshu export {puzzle} --to minizinc")
    assert (result.returncode, "32 bits" in result.stderr, "32 bits" in result.stdout) == (0, noted, noted)


@pytest.mark.parametrize("again", [(3, 5), (1, 2)])
def test_the_slurm_script_survives_resubmitting_some_tasks(shell, again):
    for array, tasks in ((range(1, 7), set(range(1, 7)) - set(again)), (again, again)):
        for task in tasks:
            slurm = {"ID": task, "COUNT": len(array), "MIN": min(array), "MAX": max(array)}
            variables = " ".join(f"SLURM_ARRAY_TASK_{name}={value}" for name, value in slurm.items())
            assert shell(f"{variables} bash examples/count.sbatch magic 4").returncode == 0
    assert shell("luoshu merge shard-*.journal").stdout == "7040\n"
