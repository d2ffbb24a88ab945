"""Chromium for the tests, the benchmark and the screenshots."""

import contextlib
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Error, Page, Playwright, sync_playwright

COMMANDS = ["chromium", "chromium-browser", "google-chrome"]
PATIENCE_MS = 120_000  # enough for a busy machine: no test is about time
# For tests, never for timing. They start Python anew so often that optimising its WebAssembly never pays.
SHORT_LIVED = "--js-flags=--liftoff-only"


class NoChromium(Exception):
    """None is installed, or it does not start."""


@contextlib.contextmanager
def chromium(*flags: str) -> Iterator[Browser]:
    """The Chromium on the PATH, or else Playwright's own, which is installed if need be."""
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=_executable(playwright), args=flags)
        except Error as failure:
            raise NoChromium(f"Chromium does not start: {failure.message}") from failure
        with browser:
            yield browser


def _executable(playwright: Playwright) -> str:
    path = next(filter(None, map(shutil.which, COMMANDS)), playwright.chromium.executable_path)
    install = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
    if not Path(path).exists() and subprocess.call(install):
        raise NoChromium("There is no Chromium on the PATH, and Playwright could not download its own.")
    return path


def wait_for_engine(page: Page) -> None:
    state = page.wait_for_selector(
        "html[data-engine=ready], html[data-engine=failed]", state="attached", timeout=PATIENCE_MS
    )
    if state and state.get_attribute("data-engine") == "failed":
        raise RuntimeError(f"The engine did not start. The page says:\n{page.inner_text('body')}")
