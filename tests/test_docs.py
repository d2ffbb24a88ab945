"""The examples in the docs run, and their links lead somewhere."""

import contextlib
import doctest
import io
import re
import shlex
import shutil

import pytest
from PIL import Image

from symspot.cli import main
from symspot.takeoff import file
from tests.plans import VALVE_BOX
from tests.takeoff.counting import counted
from tools.paths import ROOT, STATIC

PAGES = {page.name: page.read_text("utf-8") for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
# Indented, or after a prompt and then followed by what it prints.
COMMAND = re.compile(r"^(?:    symspot (.*)\n|\$ symspot (.*)\n((?:[^$`].*\n)*))", re.MULTILINE)
JSON_FILE = re.compile(r"`(\S+)` holds:\n\n```json\n(.*?)```", re.DOTALL)


@pytest.fixture
def users_files(plans, tmp_path, monkeypatch):
    """Works in a folder with the samples, and with each file that an example names."""
    shutil.copytree(plans, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    shutil.copytree(STATIC / "samples", "static/samples")
    (tmp_path / "projects").mkdir()
    shutil.copy("plan.pdf", "projects")
    with Image.open("plan.png") as plan:
        plan.save("photo.jpg")
        scan = Image.new("L", (2500, 2900), "white")
        scan.paste(plan, (1505, 2261))  # puts a valve in the box that scans.md gives
        scan.save("scan.png")
    (tmp_path / "tender.symspot").write_bytes(file.pack(*counted((plans / "plan.svg").read_bytes(), valve=VALVE_BOX)))


@pytest.mark.parametrize("name", [name for name, text in PAGES.items() if "```pycon" in text])
def test_python_examples_print_what_the_page_shows(name, users_files):
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(PAGES[name], {}, name, name, 0))
    assert tried and not failed


@pytest.mark.parametrize("name", [name for name, text in PAGES.items() if COMMAND.search(text)])
def test_commands_find_something_and_print_what_the_page_shows(name, users_files, tmp_path):
    for path, content in JSON_FILE.findall(PAGES[name]):
        (tmp_path / path).write_text(content)
    for indented, prompted, shown in COMMAND.findall(PAGES[name]):
        with contextlib.redirect_stdout(io.StringIO()) as printed, contextlib.redirect_stderr(printed):
            status = main(shlex.split(indented or prompted, comments=True))
        assert status == 0, printed.getvalue()
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(shown or "...", printed.getvalue(), flags), printed.getvalue()


@pytest.mark.parametrize("name", PAGES)
def test_no_example_is_in_a_form_that_is_not_run(name):
    blocks = re.findall(r"^```(\w+)\n(.*?)^```", PAGES[name], re.MULTILINE | re.DOTALL)
    assert [code for kind, code in blocks if kind == "python" or re.search("^symspot ", code, re.MULTILINE)] == []


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_to_files(name):
    folder = ROOT if name == "README.md" else ROOT / "docs"
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", PAGES[name])
    assert [target for target in targets if not (folder / target).exists()] == []
