"""Sheets, whole lists, and the messages that lead to a fix."""

import csv
import io
import json
import random
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

HOSTILE = r"</title><script>x</script> \input{/etc/passwd} & 100% $_#"


def sheet(shell, puzzle, form):
    return shell(
        f"luoshu generate {puzzle} --seed 1 --limit 2 --format {form} --title '{HOSTILE}' --answers key"
    ).stdout


def test_a_sheet_stands_alone_and_its_title_stays_text(shell):
    texts = " ".join(ElementTree.fromstring(sheet(shell, "magic 3 --values=-4/8..4/8:1/8", "svg")).itertext())
    for part in ("<script>x</script>", "Name:", "−2/8", "diagonal", "Sum: 0"):
        assert part in texts
    page = sheet(shell, "magic 4", "html")
    assert "<script" not in page
    assert "Sum: 34" in page
    assert "answer key" in Path("key").read_text()
    assert len(set(re.findall(r'font-size="(\d+)" font-weight="bold"', page))) == 1


def test_a_latex_sheet_compiles_alone_and_as_input_and_reads_back(shell):
    Path("s.tex").write_text(sheet(shell, "sudoku 6 --with diagonal", "latex"))
    Path("outer.tex").write_text(r"\documentclass{article}\begin{document}\input{s}after\end{document}")
    for name in ("s", "outer"):
        assert shell(f"pdflatex -interaction=batchmode -no-shell-escape {name}").returncode == 0
        assert "/etc/passwd" not in Path(f"{name}.log").read_text(errors="replace")
    assert shell("luoshu solve sudoku s.tex --with diagonal --unique --format line").stdout.count("\n") == 2


def test_replacing_a_puzzle_keeps_the_others(shell):
    command = "luoshu generate magic 4 --seed 1 --limit 3 --format line"
    before, after = shell(command).stdout.splitlines(), shell(f"{command} --replace 2").stdout.splitlines()
    assert [a == b for a, b in zip(before, after, strict=True)] == [True, False, True]


@pytest.mark.parametrize("puzzle", ["magic 4", "semimagic 3 --values 0..2 --repeats", "star 6", "latin 4", "magic 2"])
@pytest.mark.parametrize("up_to", ["", "--up-to symmetry"])
def test_a_whole_list_passes_and_each_flaw_is_named(shell, puzzle, up_to):
    lines = shell(f"luoshu list {puzzle} {up_to} --format line").stdout.splitlines(keepends=True)

    def verdict(kept):
        Path("list").write_text("".join(kept))
        return json.loads(shell(f"luoshu check {puzzle} list --all {up_to} --format json").stdout)

    assert verdict(lines[::-1])["valid"]
    if lines:
        last = lines[-1].split()
        found = verdict([*lines[:2], *lines[3:], lines[0], " ".join(["99", *last[1:]]) + "\n"])
        assert (found["valid"], found["wrong"], found["repeated"], found["missing"]) == (False, 1, 1, "1")
        assert [str(cell) for row in found["one_missing"] for cell in row] == lines[2].split()


def test_check_gives_faults_as_data_and_a_summary_of_many(shell):
    found = json.loads(shell("echo '8 1 7; . 5 .; . . .' | luoshu check magic - --totals --format json").stdout)
    assert found["details"][0] | {"message": ""} == {
        "rule": "row sums", "message": "", "cells": [[1, 1], [1, 2], [1, 3]], "found": "16", "wanted": "15",
    }  # fmt: skip
    assert found["totals"][0] == {"label": "row 1", "total": "16", "full": True, "wrong": True, "at": [1, 4]}
    many = shell("luoshu list semimagic 4 --limit 3000 | luoshu check magic -")
    assert len(many.stderr.splitlines()) < 60
    assert re.search(r"diagonal sums: \d{4}", many.stderr)


@pytest.mark.parametrize(
    ("grid", "said"),
    [
        ("1 2 .; . . .; . . .", "row 1 sums to 3 so far, and once it is full to at most 12, not 15"),
        ("8 7 .; . . .; . . .", "row 1 sums to 15 so far, and once it is full to at least 16, not 15"),
        ("1 5 .; . . .; . . .", "no rule is broken so far"),
        ("8 0 0; 0 5 0; 0 0 2", "no rule is broken so far"),
        ("8 7 0; 0 5 0; 0 0 2", "row 1 sums to 15 so far"),
    ],
)
def test_a_half_done_line_must_be_able_to_reach_its_sum(shell, grid, said):
    assert said in shell(f"echo '{grid}' | luoshu check magic -").stderr


@pytest.mark.parametrize("puzzle", ["magic 4 --values=-15..15:2", "magic 3 --values 1/4..9/4:1/4", "star 6"])
def test_part_of_a_solution_has_no_mistakes(shell, puzzle):
    rng = random.Random(1)
    lines = shell(f"luoshu list {puzzle} --limit 40 --format line").stdout.splitlines()
    parts = [[".", *(rng.choice([value, value, "."]) for value in line.split()[1:])] for line in lines]
    Path("parts").write_text("".join(" ".join(part) + "\n" for part in parts))
    assert shell(f"luoshu check {puzzle} parts").stderr.count("no rule is broken so far") == len(parts) > 0


@pytest.mark.parametrize("size", ["", "5"])
def test_an_odd_williams_table_reads_back_as_two_squares(shell, size):
    made = "luoshu sample latin 5 --method williams --seed 1 --format long"
    assert shell(f"{made} | luoshu check latin {size} -").stdout == "yes\nyes\n"


def test_a_puzzle_without_blanks_is_pointed_out(shell):
    assert "no cell is left blank" in shell("luoshu generate grid 2x2 --values 1..20 --seed 1").stderr
    assert "blank" not in shell("luoshu generate sudoku 4 --seed 1").stderr


def test_several_grids_in_long_form_read_back(shell):
    made = "luoshu generate latin 4 --values A..D --seed 1 --limit 3"
    assert shell(f"{made} --format long").stdout.startswith("grid,row,column,value\n")
    assert shell(f"{made} --format long | luoshu show - --format line").stdout == shell(f"{made} --format line").stdout


@pytest.mark.parametrize(
    "command",
    ["estimate magic 3", "solve magic 3 --steps", "make magic 4 | luoshu classify -", "count magic 3 --by 1,1"],
)
def test_json_and_csv_are_data(shell, command):
    assert json.loads(shell(f"luoshu {command} --format json").stdout)
    widths = {len(row) for row in csv.reader(io.StringIO(shell(f"luoshu {command} --format csv").stdout))}
    assert len(widths) == 1
    assert min(widths) > 1


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("sovle magic 3", "nearest is 'solve'"),
        ("count magic 3 --vaules 1..9", "nearest is '--values'"),
        ("generate magic 3 --sum 30", "--values 6..14"),
        ("count magic 3 --values 0.1..0.9", "0.1..0.9:0.1"),
        ("count magic 3 --values 1..8,9x", "'1..8'|'9x'"),
        ("check examples/fill-in.txt", "a family is missing"),
        ("sample latin 3 --seed 7", "seed 7"),
    ],
)
def test_messages_lead_to_the_fix(shell, command, advice):
    assert re.search(advice, shell(f"luoshu {command}").stderr)


def test_a_far_fetched_suggestion_is_not_made(shell):
    assert "nearest" not in shell("luoshu count pyramid 3; luoshu frobnicate; luoshu count magic 3 --colour").stderr


@pytest.mark.parametrize("names", ["(1),a,b,ab", "#1,#2,#3", "+,-", "row,column,value,grid"])
def test_a_plan_reads_back_whatever_its_names_look_like(shell, names):
    puzzle = f"latin {names.count(',') + 1} '--values={names}'"
    assert shell(f"luoshu sample {puzzle} --seed 1 | luoshu check {puzzle} -").stdout == "yes\n"


def test_a_row_of_names_is_never_taken_for_a_title(shell):
    rows = "(1),a,b,ab\\na,b,ab,(1)\\nb,ab,(1),a\\na,b,ab,(1)\\n"
    assert shell(f"printf '{rows}' | luoshu check latin - '--values=(1),a,b,ab'").stdout.startswith("no")


@pytest.mark.parametrize("puzzle", ["star 6", "hexagon 3", "cube 3"])
def test_a_long_table_of_a_figure_reads_back(shell, puzzle):
    assert shell(f"luoshu make {puzzle} --format long | luoshu check {puzzle} -").stdout == "yes\n"


def test_a_tally_without_solutions_is_an_empty_table(shell):
    assert json.loads(shell("luoshu count magic 2 --by sum --format json").stdout)["by"] == []


def test_the_only_value_of_an_objective_may_be_a_fraction(shell):
    command = "luoshu solve magic 3 --values rationals --given 2,2=1/2 --minimise sum"
    assert "can only be 3/2" in shell(command).stderr
