"""What a person reads is in their language, and data is not."""

import json
import re
import unicodedata

import pytest

BROKEN = "echo '2 7 7; 9 5 1; 4 3 8' |"


@pytest.mark.parametrize(
    ("command", "names"),
    [
        ("echo '2 . .; . 5 .; 4 . .' | luoshu solve magic - --steps", ""),
        ("printf '1 2 3\n4 5\n7 8 9\n' | luoshu show -", "stdin"),
        (f"{BROKEN} luoshu check magic - --totals", "stdin"),
        (f"{BROKEN} luoshu check magic - --all", "stdin"),
        ("luoshu generate sudoku 6 --limit 2 --seed 1 --format svg | sed 's/<[^>]*>/ /g'", ""),
        ("luoshu generate magic 3 --seed 1 --format html | sed -n '/<body/,$s/<[^>]*>/ /gp'", ""),
        ("luoshu count magic 6", "estimate magic"),
        ("luoshu count magic 3 --limt 3", ""),
        ("luoshu count cells 'a b' --rule 'a +'", ""),
        ("luoshu solve magic 3 no.txt", "txt"),
        ("luoshu estimate magic 3", ""),
        ("luoshu sample latin 4", ""),
        (
            "luoshu make magic 4 | luoshu classify -",
            "magic semimagic associative concentric corners quadrants centre nicle Dudeney III",
        ),
        ("luoshu explain magic 3 --compare", "search symmetry rearrangement"),
    ],
)
def test_no_english_is_left(shell, command, names):
    text = re.sub(r"--[a-z-]+", "", shell(f"export LC_ALL=zh_CN.UTF-8 2>&-; {{ {command}; }} 2>&1").stdout)
    assert re.search("[\u4e00-\u9fff]", text)
    assert set(re.findall("[A-Za-z]{3,}", text)) - {"luoshu", *names.split()} == set()


@pytest.mark.parametrize(
    ("setting", "option", "chinese"),
    [
        ("LC_ALL= LANG=zh_TW.UTF-8", "", True),
        ("LC_ALL= LC_MESSAGES=en_US LANG=zh_CN", "", False),
        ("LC_ALL=C LC_MESSAGES=zh_CN", "", False),
        ("LC_ALL=C", "--lang=zh", True),
        ("LC_ALL=zh_CN.UTF-8", "--lang en", False),
    ],
)
def test_the_option_comes_before_the_locale(shell, setting, option, chinese):
    assert shell(f"env {setting} luoshu count --nonsense {option}").stderr.isascii() != chinese


def test_data_is_not_translated(shell):
    for command in (
        "luoshu count magic 3 --values integers",
        f"{BROKEN} luoshu check magic -",
        "printf '1 2; 2 1\n\n1 1; . .\n\n. .; . .\n' | luoshu solve latin - --unique",
        "luoshu sample latin 3 --seed 1 --format long",
    ):
        assert shell(f"{command} --lang zh").stdout == shell(command).stdout != ""
    steps = [
        json.loads(
            shell(f"luoshu solve magic 3 --given 1,1=2 --given 1,2=7 --steps --format json --lang {lang}").stdout
        )["steps"]
        for lang in ("en", "zh")
    ]
    assert [{**step, "text": ""} for step in steps[0]] == [{**step, "text": ""} for step in steps[1]]
    assert not steps[1][0]["text"].isascii()


def columns(line):
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in line)


def test_wide_characters_are_aligned(shell):
    assert {columns(line) for line in shell("luoshu make latin 3 --values 甲,B,丙丁").stdout.splitlines()} == {14}
    assert (
        len({columns(line) for line in shell("luoshu explain magic 3 --compare --lang zh").stdout.splitlines()[-7:]})
        == 1
    )
    described = shell("luoshu --help --lang zh").stdout.partition("  luoshu count")[0].splitlines()
    assert max(map(columns, described)) <= 80
