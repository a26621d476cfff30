"""Runs every `console` block of the docs. In expected output, `...` stands for any text."""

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
        output = shell(f"{{ {command}\n}} 2>&1").stdout
        # A busy machine can earn this warning.
        printed = " ".join(re.sub("this count has run far past.*", "", output).split())
        pattern = ".*".join(re.escape(" ".join(part.split())) for part in expected.split("..."))
        assert re.fullmatch(pattern, printed), f"{command}\n{printed}"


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
