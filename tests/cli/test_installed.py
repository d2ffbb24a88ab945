"""The package as a user gets it: installed by pip, outside the checkout, with no Node."""

import json
import os
import shutil
import subprocess
import sys
from collections import Counter

import pytest

from tests.plans import FORMATS
from tools.paths import PYTHON, ROOT, VENV

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """A repository of the working tree, and the wheel made from it."""
    repository = tmp_path_factory.mktemp("repository")
    shutil.copytree(ROOT / "py", repository / "py", ignore=shutil.ignore_patterns("__pycache__", "*.egg-info"))
    for name in ["pyproject.toml", "LICENSE"]:
        shutil.copy(ROOT / name, repository)
    git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for arguments in [["init", "--quiet"], ["add", "."], ["commit", "--quiet", "--no-gpg-sign", "-m", "Test"]]:
        subprocess.run([*git, *arguments], check=True)
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", repository / "wheels", repository], check=True)
    return {"git": f"git+{repository.as_uri()}", "wheel": next((repository / "wheels").iterdir())}


def test_every_command_on_every_format(sources, plans, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    python = tmp_path / PYTHON.relative_to(VENV)
    pip = [*PIP, "--python", python]
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def symspot(*arguments):
        command = [python.with_name("symspot"), *arguments, "--json"]
        return json.loads(subprocess.check_output(command, cwd=plans, env=environment | {"PATH": ""}))

    def names(matches):
        return Counter(match["name"] for match in matches if match["status"] == "match")

    for kind, formats in [("wheel", FORMATS), ("git", FORMATS[:1])]:
        subprocess.run([*pip, "install", "--constraint", ROOT / "requirements.txt", sources[kind]], check=True)
        assert list(tmp_path.glob("**/site-packages/symspot/py.typed"))
        for plan in (f"plan.{suffix}" for suffix in formats):
            assert names(symspot("find", plan, "--symbol", "valve.svg")).total() == 5, plan
            assert names(symspot("spot", plan)) == {"gate valve": 5, "door": 3}, plan
            assert sorted(names(group).total() for group in symspot("discover", plan)[:2]) == [3, 5], plan
        subprocess.run([*pip, "uninstall", "--yes", "symspot"], check=True)
