"""Plans for experiments, and counts to publish."""

import csv
import io
import json
from collections import Counter
from pathlib import Path

import pytest


def book(shell, options):
    text = shell(f"luoshu sample latin {options} --seed 3 --format fieldbook").stdout
    Path("book.csv").write_text(text)
    return list(csv.DictReader(io.StringIO(text)))


def test_a_field_book_walks_its_plots_and_each_factor_is_checked(shell):
    plots = book(shell, "4 --method orthogonal --squares 3 --second-values w..z --limit 2 --serpentine")
    assert list(plots[0]) == ["plot", "replicate", "row", "column", "treatment", "second", "third"]
    assert [plot["plot"] for plot in plots] == [str(number) for number in range(1, 33)]
    assert "".join(plot["column"] for plot in plots[12:24]) == "432112344321"
    assert shell("luoshu check latin book.csv").stdout == "yes\nyes\n"
    assert shell("luoshu check latin book.csv --design orthogonal").stdout == "yes\n"
    done = shell("awk -F, -v OFS=, '$2 == 2 { $7 = $5 } 1' book.csv | luoshu check latin -")
    assert (done.stdout, done.returncode) == ("yes\nno\n", 1)
    assert "factors 1 and 3 are not orthogonal" in done.stderr


@pytest.mark.parametrize(("order", "subjects"), [(3, 12), (4, 24), (5, 30)])
def test_subjects_share_the_sequences_evenly(shell, order, subjects):
    lines = book(shell, f"{order} --method williams --subjects {subjects}")
    assert len(lines) == order * subjects
    assert len(set(Counter(line["sequence"] for line in lines).values())) == 1
    for before, line in zip([{}, *lines], lines, strict=False):
        assert line["previous"] == ("" if line["period"] == "1" else before["treatment"])
    assert shell("luoshu check latin book.csv --design williams").stdout == "yes\n"
    assert shell(f"head -n -{order} book.csv | luoshu check latin - --design williams").returncode == 1


def test_the_first_subjects_have_the_design_that_the_seed_always_gave(shell):
    command = "luoshu sample latin 5 --method williams --seed 9"
    assert shell(f"{command} --subjects 20").stdout.split()[:50] == shell(command).stdout.split()


def test_a_control_may_be_listed_twice(shell):
    values = "--values Control,A,Control,B"
    plots = book(shell, f"4 {values}")
    assert Counter(plot["treatment"] for plot in plots) == {"Control": 8, "A": 4, "B": 4}
    assert shell(f"luoshu check latin book.csv {values}").stdout == "yes\n"
    assert shell("luoshu check latin book.csv --values Control,A,A,B").stdout == "no\n"
    assert shell("luoshu make latin 4 | luoshu check latin - --values 1,1,2,3").stdout == "no\n"
    for verb in ("count", "list", "solve", "generate"):
        assert shell(f"luoshu {verb} latin 4 {values}").returncode == 2


def test_a_book_is_read_whatever_its_columns_and_levels(shell):
    book(shell, "3 --method williams --subjects 12")
    swapped = (
        "awk -F, -v OFS=, '{ print $2, NR == 1 ? \"cow\" : 100 + $1, $3, $4 }' | luoshu check latin - --design williams"
    )
    assert [shell(f"head -{lines} book.csv | {swapped}").stdout for lines in (37, 34)] == ["yes\n", "no\n"]
    book(shell, "4 --values 0,50,100,150 --method orthogonal")
    assert shell("luoshu check latin book.csv").stdout == "yes\n"
    assert shell("luoshu show book.csv --format fieldbook").stdout == Path("book.csv").read_text()


def test_a_rectangle_stands_either_way_up(shell):
    assert shell("luoshu count latin 6x3").stdout == shell("luoshu count latin 3x6 --engine search").stdout
    assert shell("luoshu count latin 4x2 --given 3,1=2").stdout == shell("luoshu count latin 2x4 --given 1,3=2").stdout
    for size, givens in [("5x3", ("1,2=2", "3,1=3", "4,3=4")), ("3x5", ("2,1=2", "1,3=3", "3,4=4"))]:
        assert shell(f"luoshu count latin {size} --given {' --given '.join(givens)} --double-check").stdout == "460\n"
    for form in ("text", "long", "fieldbook"):
        assert shell(f"luoshu sample latin 6x3 --format {form} | luoshu check latin 6x3 -").stdout == "yes\n"


def test_a_printed_plan_shows_its_seed(shell):
    assert "Seed 77" in shell("luoshu sample latin 7x3 --method youden --seed 77 --format html").stdout


def test_a_range_of_orders_keeps_what_it_found(shell):
    assert shell("luoshu count sudoku 3..7").stdout == "4 288\n6 28200960\n"
    assert shell("luoshu count magic 3..6 --with semimagic").returncode == 2
    assert shell("luoshu count latin 11..13 --with reduced --time-limit 0.2").returncode == 3
    assert shell("luoshu count sudoku 10..12 --format json -o b").returncode == 3
    line = json.loads(Path("b").read_text())
    assert (line["order"], line["method"], line["puzzle"]) == (10, "graphs-two-rows/1", "sudoku 10, values 1..10")
