"""Times the start of the page, from the site and from the single file, each in a new browser profile."""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Browser

from tools.assets import assets
from tools.chromium import chromium, wait_for_engine
from tools.serve import serving
from tools.single_file import single_file
from tools.site import site

RUNS = 5
WATCH = """
window.moments = {};
const signs = {
  pad: () => document.querySelector(".pad-surface"),
  sample: () => document.title.includes(".svg") && document.querySelector("#stage[data-paint=sharp]"),
  engine: () => document.querySelector("html[data-engine=ready]"),
};
new MutationObserver(() => {
  for (const name in signs) if (signs[name]()) moments[name] ??= performance.now();
}).observe(document, { subtree: true, attributes: true, childList: true });
"""
READ = "({ paint: performance.getEntriesByName('first-contentful-paint')[0].startTime, ...moments })"


def moments_of_start(browser: Browser, address: str) -> dict[str, float]:
    """Milliseconds from the navigation."""
    with browser.new_page() as page:
        page.add_init_script(WATCH)
        page.goto(address)
        wait_for_engine(page)
        return dict(page.evaluate(READ))


def main() -> None:
    built = assets()
    files = site(built)
    with tempfile.TemporaryDirectory() as folder, serving(lambda: files) as served, chromium() as browser:
        single = Path(folder) / "symspot.html"
        single.write_bytes(single_file(built))
        for form, address in {"site": served, "single file": single.as_uri()}.items():
            runs = [moments_of_start(browser, address) for _ in range(RUNS)]
            medians = {name: statistics.median(run[name] for run in runs) / 1000 for name in runs[0]}
            print(f"{form:12}", *(f"{name}_s {seconds:.2f}" for name, seconds in medians.items()), sep="  ")


if __name__ == "__main__":
    main()
