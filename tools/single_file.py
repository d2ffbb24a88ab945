"""The whole product as one HTML file, made of the site's own modules and assets."""

import base64
import gzip
import mimetypes
import re
import subprocess

from tools.assets import is_module
from tools.packages import Files
from tools.paths import NPX, ROOT
from tools.policy import with_policy

WORKER = "engine/worker.js"
STYLE_SHEET = re.compile(r'<link rel="stylesheet" href="static/(.*?)"[^>]*>')
MAIN_MODULE = re.compile(r'<script type="module" src="static/(.*?)">')
LINKED_FILE = re.compile(r'(?<=href=")static/([^"]*)')


def single_file(assets: Files) -> bytes:
    html = (ROOT / "index.html").read_text("utf-8")
    html = STYLE_SHEET.sub(lambda link: f"<style>{_bundle(link[1])}</style>", html)
    html = LINKED_FILE.sub(lambda link: _data_url(assets[link[1]], mimetypes.guess_type(link[1])[0]), html)
    html = MAIN_MODULE.sub(lambda script: f'<script type="module">{_bundle(script[1])}', html)
    html = with_policy(html, origin="data:", worker="data:")
    fetched = [path for path in assets if not is_module(path) and not path.endswith(".css")]
    urls = {path: _packed(path, assets[path]) for path in fetched}
    urls[WORKER] = _data_url(_bundle(WORKER).encode(), "text/javascript")
    holders = "".join(f'<script type="text/plain" data-asset="{path}">{url}</script>\n' for path, url in urls.items())
    before, end, after = html.rpartition("</body>")
    return (before + holders + end + after).encode()


def _bundle(entry: str) -> str:
    """A module or a style sheet, with all that it imports."""
    esbuild = [*NPX, "esbuild", f"static/{entry}", "--bundle", "--format=esm"]
    return subprocess.check_output(esbuild, cwd=ROOT, encoding="utf-8")


def _packed(path: str, data: bytes) -> str:
    """As `static/runtime/assets.js` expects it."""
    return _data_url(data if path.endswith(".zip") else gzip.compress(data, 6, mtime=0), None)


def _data_url(data: bytes, kind: str | None) -> str:
    return f"data:{kind or 'application/octet-stream'};base64,{base64.b64encode(data).decode()}"
