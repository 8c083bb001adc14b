import re
import shlex
import subprocess
import sys

import pytest

import cricket_engine
from tests.support.docs import ROOT, examples

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def run(*arguments):
    return subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True, check=True).stdout


def test_the_engines_example_runs_without_loading_django():
    (example,) = examples("docs/engine.md", "python")
    assert run("-c", example + "import sys; assert 'django' not in sys.modules").count(" won ") == 2


def test_the_public_surface_is_what_the_docs_describe():
    page = (ROOT / "docs/engine.md").read_text()
    assert [name for name in cricket_engine.__all__ if f"`{name}" not in page] == []


def test_the_readmes_commands_run():
    """Those that use make are run by the scripts in .ci."""
    commands = [
        shlex.split(line, comments=True) for block in examples("README.md", "sh") for line in block.splitlines()
    ]
    in_ci = "".join(script.read_text() for script in (ROOT / ".ci").iterdir())
    assert commands
    for program, *arguments in filter(None, commands):
        if program.endswith("cricket-engine"):
            assert run("-m", "cricket_engine", *arguments)
        else:
            assert re.search(rf"^[^#\n]*{re.escape(shlex.join([program, *arguments]))}(\s|$)", in_ci, re.MULTILINE)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if str(page.relative_to(ROOT)) not in readme] == []
