"""Times the page from the drop of a file until it is shown and ready to search, each in a fresh page.

python -m bench.dropping FILE...
"""

import sys
import time
from pathlib import Path

from tools import driving
from tools.assets import assets
from tools.chromium import chromium, wait_for_engine
from tools.serve import serving
from tools.site import site


def main() -> None:
    files = site(assets())
    with serving(lambda: files) as address, chromium() as browser:
        for path in map(Path, sys.argv[1:]):
            with browser.new_page(viewport={"width": 1440, "height": 900}) as page:
                page.goto(address)
                wait_for_engine(page)
                driving.settle(page)
                began = time.perf_counter()
                driving.open_drawing(page, path.name, path.read_bytes())
                print(f"{time.perf_counter() - began:5.2f} s  {path.name}", flush=True)


if __name__ == "__main__":
    main()
