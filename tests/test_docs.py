"""Every example in the manual runs, page by page, in an empty folder."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from eigenpaper.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^(`{3,})(\w*)(?: title=\"(.+?)\")?\n(.*?)^\1$", re.DOTALL | re.MULTILINE)
LOOSE = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def examples(page):
    found = FENCE.findall(page.read_text(encoding="utf-8"))
    return [(kind, title, text) for _, kind, title, text in found]


def is_runnable(page):
    return any(kind in ("console", "pycon") for kind, _, _ in examples(page))


def run_console(text):
    for example in re.split(r"^\$ ", text.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        line, _, shown = example.partition("\n")
        program, *arguments = shlex.split(line)
        assert program == "eigenpaper"
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert doctest.OutputChecker().check_output(shown, result.output, LOOSE), (
            f"{line}\n{result.output}"
        )


@pytest.mark.parametrize("page", [*filter(is_runnable, PAGES)], ids=lambda page: page.name)
def test_examples_give_what_they_show(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, title, text in examples(page):
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(text, encoding="utf-8")
        elif kind == "console":
            run_console(text)
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=LOOSE).run(test, clear_globs=False).failed
            names = test.globs


def test_links_lead_somewhere():
    links = [
        page.parent / target
        for page in [*PAGES, ROOT / "CONTRIBUTING.md", ROOT / "CHANGELOG.md"]
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []
