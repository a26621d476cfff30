"""No given vanishes, no input is overwritten, and a name is written as it was typed."""

import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
LUO_SHU = "2 7 6 9 5 1 4 3 8\n"
TRIANGLE = 'cells = "a\\nb c\\nd e\\nf g h i"\n{}\n[[rule]]\nkind = "sum"\ngroups = ["a b d f", "a c e i", "f g h i"]\n'


@pytest.mark.parametrize("mark", ["0", "-1", "x", "None", "NA"])
def test_a_doubtful_mark_is_blank_only_where_no_surer_one_stands(shell, mark):
    grid = "2 B B; B 5 B; 4 B B"
    assert shell(f"echo '{grid.replace('B', mark)}' | luoshu solve magic - --format line").stdout == LUO_SHU
    mixed = shell(f"echo '{grid.replace('B', mark, 1).replace('B', '.')}' | luoshu solve magic -")
    assert (mixed.returncode, mixed.stdout) == (2, "")
    assert f"'{mark}'" in mixed.stderr and "--values" in mixed.stderr


def test_only_one_doubtful_mark_is_blank(shell):
    assert shell("echo '2 0 -1; 0 5 0; 4 0 0' | luoshu solve magic -").returncode == 2
    done = shell("echo 'x x -1; x 0 x; x x x' | luoshu solve magic - --values -4..4 --least --format line")
    assert done.stdout.split()[2:5:2] == ["-1", "0"]


@pytest.mark.parametrize("values", ["None,Low,High", "NA,NB,NC", "x,y,z", "None,5mg,10mg", "None,50,100", "0,Low,High"])
@pytest.mark.parametrize("form", ["text", "csv", "long"])
def test_a_whole_grid_of_names_has_no_blank(shell, values, form):
    plan = f"luoshu sample latin 3 --values {values} --seed 1 --format {form} --quiet"
    assert shell(f"{plan} | luoshu check latin -").stdout == "yes\n"
    assert sorted(set(shell(f"{plan} | luoshu show - --format line").stdout.split())) == sorted(values.split(","))


@pytest.mark.parametrize(
    ("values", "names"),
    [
        ("001,002,010", ["001", "002", "010"]),
        ("01..03", ["01", "02", "03"]),
        ("1.0,1.5,2.0", ["1.0", "1.5", "2.0"]),
        ("1.1,1.10,1.2", ["1.1", "1.10", "1.2"]),
        ("80/20,60/40,+5", ["80/20", "60/40", "+5"]),
        ('"Smith, J",Lee,"a ""b"""', ["Smith, J", "Lee", 'a "b"']),
        ("对照（水），−N，甲", ["对照（水）", "−N", "甲"]),
    ],
)
def test_names_are_written_as_typed(shell, values, names):
    made = json.loads(shell(f"luoshu make latin 3 --values '{values}' --format json").stdout)
    assert sorted(map(str, made[0])) == sorted(names)
    back = f"luoshu make latin 3 --values '{values}' --format csv | luoshu check latin - --values '{values}'"
    assert shell(back).stdout == "yes\n"


def test_numbers_in_sums_and_in_show_are_plain(shell):
    assert shell("luoshu solve magic 3 --values 01..09 --least --format line").stdout == LUO_SHU
    assert shell("echo '01 02; 02 01' | luoshu show - --format line").stdout == "1 2 2 1\n"


@pytest.mark.parametrize(
    "command",
    [
        "count p.toml -o p.toml",
        "count p.toml -o link",
        "count p.toml >>p.toml",
        "solve latin g -o g",
        "solve latin - -o g <g",
        "show g -o ./g",
        "classify g -o g",
        "count latin 3 --orthogonal-to g -o g",
        "solve latin 3 --minimise weights:g -o g",
        "solve w.toml -o g",
        "generate p.toml --answers p.toml",
        "judge latin -o g <g",
    ],
)
def test_no_output_replaces_an_input(shell, command):
    files = {"p.toml": 'family = "latin"\nsize = 3\n', "g": "1 2 3\n2 3 1\n3 1 2\n"}
    files["w.toml"] = files["p.toml"] + 'minimise = "weights:g"\n'
    for name, text in files.items():
        Path(name).write_text(text)
    Path("link").symlink_to("p.toml")
    done = shell(f"luoshu {command}")
    assert done.returncode == 2 and "is read by this run" in done.stderr
    assert {name: Path(name).read_text() for name in files} == files


@pytest.mark.parametrize(
    ("extension", "form"),
    [("html", "html"), ("SVG", "svg"), ("tex", "latex"), ("csv", "csv"), ("json", "json"), ("md", "markdown")],
)
def test_a_name_chooses_the_format(shell, extension, form):
    pose = "luoshu generate magic 3 --seed 1"
    assert shell(f"{pose} -o a.{extension} --answers key; {pose} --answers b.{extension}").returncode == 0
    assert Path(f"a.{extension}").read_text() == shell(f"{pose} --format {form}").stdout
    assert Path(f"b.{extension}").read_text() == Path("key").read_text()


@pytest.mark.parametrize("name", ["a.pdf", "a.PNG", "a.docx", "a.xlsx"])
def test_a_name_that_promises_another_kind_of_file_is_refused(shell, name):
    for option in ("-o", "--answers"):
        assert shell(f"luoshu generate magic 3 {option} {name}").returncode == 2
    assert not Path(name).exists()


def test_a_csv_file_beyond_ascii_has_a_byte_order_mark(shell):
    Path("late").write_text("A B\nB A\n\n" * 20000 + "甲 乙\n乙 甲\n")
    piped = shell("luoshu show late --format csv").stdout
    shell("luoshu show late -o late.csv; luoshu make latin 3 -o plain.csv")
    assert piped.startswith("A,B") and Path("late.csv").read_text() == "\ufeff" + piped
    assert Path("plain.csv").read_bytes().startswith(b"1,2,3")


def test_no_encoding_is_guessed(shell):
    Path("cells").write_bytes("甲 乙\n乙 甲\n".encode("gbk"))
    Path("title").write_bytes("幻方练习\n2 7 6\n9 5 1\n4 3 8\n".encode("gbk"))
    Path("wide").write_bytes("甲 乙\n乙 甲\n".encode("utf-16"))
    Path("wide.toml").write_bytes('family = "latin"\nsize = 3\n'.encode("utf-16"))
    refused = shell("luoshu show cells")
    assert refused.returncode == 2 and re.search("--encoding.*GB18030", refused.stderr)
    assert shell("luoshu show cells --encoding GB18030").stdout == shell("luoshu show wide").stdout == "甲 乙\n乙 甲\n"
    assert shell("luoshu check magic title").stdout == "yes\n"
    assert shell("luoshu count wide.toml").stdout == "12\n"
    assert shell(r"printf 'A,B\nB,A' | luoshu check latin - --encoding CP1258").stdout == "yes\n"


@pytest.mark.parametrize(
    ("text", "encoding"), [("１ ３ ２\n1 2 3\n2 3 1\n", "gbk"), ("½,1,2\n1,1,2\n2,2,1\n", "cp1252")]
)
def test_a_row_in_another_encoding_does_not_pass_for_a_title(shell, text, encoding):
    Path("g").write_bytes(text.encode(encoding))
    for verb in ("check latin", "check latin 3", "show"):
        assert "--encoding" in shell(f"luoshu {verb} g").stderr


def test_a_slip_in_a_plan_does_not_make_a_name_blank(shell):
    for grid in ("x y z\ny z x\nx x y", "None Low High\nLow High None\nHigh None None"):
        assert f"row 3 holds {grid.split()[0]} more than once" in shell(f"echo '{grid}' | luoshu check latin -").stderr


def test_with_adds_to_a_puzzle_file(shell):
    Path("p.toml").write_text('family = "latin"\nsize = 4\nwith = ["diagonal"]\n')
    assert shell("luoshu count p.toml --with first-row").stdout == "2\n"


def test_less_than_was_asked_for_is_no_success(shell):
    for verb in ("make", "sample", "generate"):
        assert shell(f"luoshu {verb} latin 4 --values A..E").returncode == 2
        assert shell(f"luoshu {verb} sudoku 4 --values 1..5").returncode == 2
    done = shell("luoshu generate magic 3 --difficulty easy --clues 8 --limit 200 -o sheet")
    assert done.returncode == 3 and "72" in done.stderr and not Path("sheet").exists()


@pytest.mark.parametrize(
    ("key", "options", "answer"),
    [
        ('symmetries = ["f g d h b i e c a", "a c b e d i h g f"]', "--up-to symmetry", "144"),
        ('symmetries = ["f g d h b i e c a", "a c b e d i h g f"]', "--up-to symmetry --given a=1", "40"),
        ('symmetries = ["f g d h b i e c a"]', "--up-to symmetry", "288"),
        ("symmetries = []", "--up-to symmetry", "864"),
        ("", "--up-to rearrangement", "18"),
        ("", "--up-to symmetry", "`symmetries`.*rearrangement"),
        ('symmetries = ["b a c d e f g h i"]', "", "entry 1 .* breaks the rule for"),
        ('symmetries = ["a b c"]', "", "p.toml:2: symmetries: entry 1 leaves out 'd'"),
    ],
)
def test_a_free_shape_states_its_turns(shell, key, options, answer):
    Path("p.toml").write_text(TRIANGLE.format(key))
    done = shell(f"luoshu count p.toml {options}")
    if not answer.isdigit():
        assert done.returncode == 2 and re.search(answer, done.stderr)
        return
    listed = shell(f"luoshu list p.toml {options} --format line").stdout.splitlines()
    assert done.stdout.strip() == str(len(listed)) == answer


def test_a_journal_of_rearrangements_is_not_one_of_turns(shell):
    Path("p.toml").write_text(TRIANGLE.format('symmetries = ["f g d h b i e c a"]'))
    assert shell("luoshu count p.toml --up-to rearrangement --journal j").stdout == "18\n"
    assert shell("luoshu count p.toml --up-to symmetry --journal j").returncode == 2
    assert f"release {shell('luoshu --version').stdout.split()[1]}\n" in Path("j").read_text()


def test_a_long_count_says_so_at_the_start(shell):
    assert "--journal" in shell("timeout 3 luoshu count latin 7x12 --threads 1").stderr
