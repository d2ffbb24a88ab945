"""Runs the benchmark's tracks inside the page's own worker, in Chromium.

Takes the arguments of ../shared/bench/run.py. With `--script FILE [--data FOLDER]` it runs that Python file there
instead, with the folder's files at /data.
"""

import argparse
import contextlib
import hashlib
import sys
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

from tools.assets import assets, files_in
from tools.chromium import chromium, wait_for_engine
from tools.packages import Files, zipped
from tools.paths import SHARED
from tools.serve import serving
from tools.site import site

IMAGES = (".png", ".jpg", ".jpeg", ".webp")

# A module is loaded once in a worker, so this is the Python that the page talks to.
RUN = """async ([home, code]) => {
  const python = await (await import(`${home}runtime/python.js`)).startPython();
  python.setStdout({ batched: console.info });
  python.setStderr({ batched: console.info });
  python.runPython(code, { globals: python.toPy({}) });
}"""
# The browser decodes images asynchronously, which a plain `symspot.read` cannot wait for. So that is done ahead.
INSTALL = """async ([home, images]) => {
  const python = await (await import(`${home}runtime/python.js`)).startPython();
  const { greyPixels } = await import(`${home}engine/pixels.js`);
  python.unpackArchive(await (await fetch(`${home}../data.zip`)).arrayBuffer(), "zip", { extractDir: "/data" });
  globalThis.decoded = new Map();
  for (const [digest, path] of images) decoded.set(digest, await greyPixels(python.FS.readFile(`/data/${path}`)));
}"""
USE_DECODED = """
import hashlib, js, numpy, symspot.pixels

def decode(data):
    grey, width = js.decoded.get(hashlib.sha256(data).hexdigest())
    return numpy.frombuffer(grey.to_bytes(), numpy.uint8).reshape(-1, width)

symspot.pixels.decode = decode
"""


@contextlib.contextmanager
def engine_in_browser(data: Files) -> Iterator[Callable[[str], None]]:
    """A function that runs Python in the worker of a release build, with `data` at /data, and shows what it prints."""
    files = {**site(assets()), "data.zip": zipped(data, zipfile.ZIP_STORED)}
    images = [[hashlib.sha256(data[path]).hexdigest(), path] for path in data if path.endswith(IMAGES)]
    with serving(lambda: files) as address, chromium() as browser:
        page = browser.new_page(service_workers="block")
        page.on("console", lambda message: print(message.text, flush=True) if message.type == "info" else None)
        page.goto(address)
        wait_for_engine(page)
        (worker,) = page.workers
        home = address + next(path for path in files if path.endswith("/main.js")).removesuffix("main.js")
        worker.evaluate(INSTALL, [home, images])
        worker.evaluate(RUN, [home, USE_DECODED])
        yield lambda code: worker.evaluate(RUN, [home, code])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--root", "--data", type=Path, default=SHARED / "bench", help="another set of cases")
    parser.add_argument("--script", type=Path, help="a Python file to run in place of the benchmark")
    args, passed_on = parser.parse_known_args()
    if not args.root.is_dir():
        sys.exit(f"There is no folder {args.root}.")
    script = args.script or SHARED / "bench" / "run.py"
    data = files_in(args.root) | {f"scripts/{path.name}": path.read_bytes() for path in script.parent.glob("*.py")}
    arguments = passed_on if args.script else [*passed_on, "--root", "/data"]
    with engine_in_browser(data) as run:
        run(f"import sys; sys.path.insert(0, '/data/scripts'); sys.argv[1:] = {arguments!r}")
        run(f"import runpy; runpy.run_path({f'/data/scripts/{script.name}'!r}, run_name='__main__')")


if __name__ == "__main__":
    main()
