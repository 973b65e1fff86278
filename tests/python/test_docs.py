"""Runs the examples of each page in order, in a folder that holds only `examples`."""

import doctest
import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PROGRAMS = Path(os.environ["QUOD"]).parent
#: An `sh` block installs, builds, measures or needs a cluster. It shows no output, and is not run here.
NOT_RUN = re.compile(r"scripts/|sudo |cmake |bench/run|mpirun |#|/usr/bin/python3 -m venv|~/quod-env/")


def output_of(command, given=""):
    environment = os.environ | {"PATH": f"{PROGRAMS}:{os.environ['PATH']}"}
    return subprocess.run(
        ["bash", "-c", command],
        input=given,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env=environment,
    )


def run_puzzle(text):
    """One that opens with `# NAME.quod` is saved for the commands after it."""
    if named := re.match(r"# ([\w-]+\.quod)", text):
        Path(named[1]).write_text(text)
    run = output_of("quod solve -", text)
    assert run.returncode == 0, run.stdout


def run_commands(text):
    """In the output shown, `...` stands for any text."""
    assert text.startswith("$ ")
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        printed = output_of(command).stdout
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), f"{command}\n{printed}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_give_the_output_shown(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("examples").symlink_to(ROOT / "examples")
    compiled = "".join(path.read_text() for path in ROOT.glob("examples/cpp/*.*"))
    names = {}
    for kind, text in re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL):
        if kind == "quod":
            run_puzzle(text)
        elif kind == "console":
            run_commands(text)
        elif kind == "pycon":
            example = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            assert doctest.DocTestRunner().run(example, clear_globs=False).failed == 0
            names = example.globs
        elif kind in ("cpp", "cmake"):
            assert [line for line in text.splitlines() if line not in compiled] == []
        elif kind == "sh":
            assert [line for line in text.splitlines() if not NOT_RUN.match(line)] == []
        else:
            assert kind == "text", f"a block of kind `{kind}` is not tested"


def test_links_lead_somewhere():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    for page in PAGES:
        for target, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
            linked = page.parent / target if target else page
            assert linked.exists(), (page.name, target)
            assert not anchor or anchor in anchors(linked), (page.name, target, anchor)
