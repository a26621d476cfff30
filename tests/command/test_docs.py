"""Runs every `console` block of the docs. In expected output, `...` stands for any text.

A command must end with status 0, unless a comment after it says "status N".
"""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def sessions(page):
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL):
        for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            yield step.partition("\n")[::2]


@pytest.mark.parametrize("page", [page for page in PAGES if any(sessions(page))], ids=lambda page: page.name)
def test_commands_print_what_the_page_says(shell, page):
    for command, expected in sessions(page):
        done = shell(f"{{ {command}\n}} 2>&1")
        status = re.search(r"#.*status (\d)", command)
        assert done.returncode == (int(status[1]) if status else 0), command
        # A busy machine can earn this warning.
        printed = " ".join(re.sub("this count has run far past.*", "", done.stdout).split())
        pattern = ".*".join(re.escape(" ".join(part.split())) for part in expected.split("..."))
        assert re.fullmatch(pattern, printed), f"{command}\n{printed}"


def programs():
    """Those of the manual, and the one that opens the main header."""
    for page in PAGES:
        yield from re.findall(r"^```cpp\n(#include.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
    yield "\n".join(re.findall(r"^///     (.*)", (ROOT / "include/luoshu/luoshu.hpp").read_text(), re.MULTILINE))


@pytest.mark.parametrize("program", programs(), ids=lambda program: str(len(program)))
def test_programs_print_what_their_comments_say(shell, program):
    Path("user.cpp").write_text(program)
    libraries = f"{ROOT}/build/release/libluoshu.a -lgmpxx -lgmp -lnauty -lcadical -lutf8proc -lfmt"
    done = shell(f"c++ -std=c++20 -I{ROOT}/include user.cpp {libraries} -o user && ./user")
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines() == re.findall(r"std::cout.*;  // (.*)", program)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
        assert (page.parent / target).exists(), target


@pytest.mark.parametrize("name", ["packaging/luoshu.1", "packaging/completion.zsh", "docs/command.md"])
def test_every_option_is_covered(shell, name):
    text = (ROOT / name).read_text().replace("\\-", "-")
    assert [option for option in re.findall(r"--[a-z-]+", shell("luoshu --help").stdout) if option not in text] == []


def test_bash_completes_verbs_and_options(shell):
    def complete(words):
        script = f"COMP_WORDS=({words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _luoshu; echo ${{COMPREPLY[@]}}"
        return shell(f". {ROOT}/packaging/completion.bash; {script}").stdout.strip()

    assert complete("luoshu cou") == "count"
    assert complete("luoshu count magic 4 --up") == "--up-to"
    assert complete("luoshu count magic --format = j") == "json"
    assert complete("luoshu count magic --with associative,pan") == "associative,pandiagonal"
    assert complete("luoshu --threads 2 cou") == "count"
    assert complete("luoshu --quiet count --seed = 3 sud") == "sudoku"
