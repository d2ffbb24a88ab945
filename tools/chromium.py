"""Chromium for the tests, the benchmark and the screenshots."""

import contextlib
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

COMMANDS = ["chromium", "chromium-browser", "google-chrome"]
PATIENCE_MS = 120_000  # enough for a busy machine: no test is about time


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    """The Chromium on the PATH, or else Playwright's own, which is installed if need be."""
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, COMMANDS)), playwright.chromium.executable_path)
        if not Path(path).exists():
            subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"], check=True)
        with playwright.chromium.launch(executable_path=path) as browser:
            yield browser


def wait_for_engine(page: Page) -> None:
    state = page.wait_for_selector(
        "html[data-engine=ready], html[data-engine=failed]", state="attached", timeout=PATIENCE_MS
    )
    if state and state.get_attribute("data-engine") == "failed":
        raise RuntimeError(f"The engine did not start. The page says:\n{page.inner_text('body')}")
