"""Writes the static site and the single file to `dist/`."""

import shutil

from tools.assets import assets
from tools.paths import ROOT
from tools.single_file import single_file
from tools.site import site


def main() -> None:
    built = assets()
    files = {**site(built), "symspot.html": single_file(built), "licences.txt": built["licences.txt"]}
    dist = ROOT / "dist"
    shutil.rmtree(dist, ignore_errors=True)
    for path, data in files.items():
        (dist / path).parent.mkdir(parents=True, exist_ok=True)
        (dist / path).write_bytes(data)
    print(f"dist/ holds the site, and dist/symspot.html all of it in {len(files['symspot.html']) / 1e6:.1f} MB.")


if __name__ == "__main__":
    main()
