"""The parser, and all that is made from the option table."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
VERBS = "count list solve check estimate make sample generate explain export show classify merge judge".split()  # noqa: SIM905


def test_the_committed_files_are_those_made_from_the_table(shell):
    assert shell("luoshu-regenerate made").returncode == 0
    made = [path for path in Path("made").rglob("*") if path.is_file()]
    assert len(made) == 4
    for path in made:
        assert path.read_text() == (ROOT / path.relative_to("made")).read_text(), "run scripts/regenerate"


def test_the_manual_names_every_option(shell):
    manual = (ROOT / "docs/command.md").read_text()
    assert [name for name in re.findall(r"--[a-z-]+", shell("luoshu --help").stdout) if name not in manual] == []


@pytest.mark.parametrize("verb", VERBS)
def test_a_verbs_help_lists_just_the_options_that_it_takes(shell, verb):
    def options_in(text):
        return set(re.findall(r"^  (?:-\w, )?(--[a-z-]+(?: [A-Z]\S*)?)", text, re.MULTILINE))

    own = shell(f"luoshu {verb} --help").stdout
    assert own == shell(f"luoshu help {verb}").stdout
    assert f"luoshu {verb} " in own.split("Examples:")[1]
    values = {"WHAT": "symmetry", "I/N": "1/2", "D": "easy", "F": "text", "NAME": "auto", "WHERE": "top"}
    values |= {"B2:E5": "A1:B2", "R,C,V": "1,2,3"}
    others = [option.split() for option in options_in(shell("luoshu --help").stdout) - options_in(own)]
    assert others
    for name, *argument in others:
        typed = " ".join([name, *(values.get(word, "1") for word in argument)])
        assert f"{name} does not go with {verb}" in shell(f"luoshu {verb} {typed}").stderr


@pytest.mark.parametrize(
    ("option", "command"),
    [
        ("--up-to", "count latin 3"),
        ("--format", "make latin 3"),
        ("--engine", "count latin 3"),
        ("--difficulty", "generate latin 3"),
        ("--to", "export latin 3"),
    ],
)
def test_completion_offers_the_words_that_the_library_knows(shell, option, command):
    known = re.search(r"known: (.*)\)", shell(f"luoshu {command} {option} wrong").stderr)[1].split(", ")
    assert completions(shell, f"{command} {option} ''") == [word for word in known if word != "nothing"]


def completions(shell, typed):
    return shell(
        f"source {ROOT}/packaging/completion.bash; COMP_WORDS=(luoshu {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))"
        "; _luoshu; echo ${COMPREPLY[@]}"
    ).stdout.split()


def test_completion_knows_the_verb(shell):
    assert completions(shell, "e") == ["estimate", "explain", "export"]
    assert completions(shell, "count magic 4 --d") == ["--distinct", "--double-check"]
    assert completions(shell, "generate s") == ["semimagic", "sudoku", "star"]


@pytest.mark.parametrize(
    "command",
    [
        "luoshu count magic 3 --values=-4..4",
        "luoshu --values -4..4 count --quiet magic --threads=1 3",
        "luoshu count -- magic 3",
        "luoshu count magic 3 --quiet --quiet --blank --",
        "luoshu count magic 3 -oanswer && cat answer",
        "luoshu count magic 3 --output=--quiet && cat ./--quiet",
        "POSIXLY_CORRECT=1 luoshu count magic 3 -o -",
    ],
)
def test_ways_to_write_options(shell, command):
    assert shell(command).stdout == "8\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--thread 1", "unknown option"),
        ("-x", "unknown option"),
        ("--seed 1 --seed 2", "twice"),
        ("--seed", "needs a value"),
        ("-o", "needs a value"),
        ("-o --quiet", "looks like an option"),
        ("-o --misspelt", "looks like an option"),
        ("--answers -o key", "looks like an option"),
        ("--quiet=perhaps", "takes no value"),
    ],
)
def test_wrong_options_make_no_file(shell, options, message):
    before = set(Path().iterdir())
    result = shell(f"luoshu generate magic 3 {options}")
    assert (result.returncode, result.stdout, set(Path().iterdir())) == (2, "", before)
    assert message in result.stderr
