#!/usr/bin/env python3
"""Build, serve and test symspot. Needs Python 3.11+ and Node 20+, and installs all else into this folder.

python3 build.py         build the site, serve it on loopback and open the browser
python3 build.py test    run the linters, the type checkers and the tests; further arguments go to pytest
python3 build.py dist    write the static site and the single file to dist/
"""

import subprocess
import sys

from tools import install
from tools.paths import PYTHON, ROOT

TASKS = {"serve": "tools.serve", "test": "tools.checks", "dist": "tools.dist"}


def main(task: str = "serve", *arguments: str) -> int:
    if task not in TASKS:
        print(__doc__)
        return 0 if task in ("-h", "--help") else 2
    install.everything()
    try:
        return subprocess.call([PYTHON, "-m", TASKS[task], *arguments], cwd=ROOT)
    except KeyboardInterrupt:
        return 0 if task == "serve" else 130


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
