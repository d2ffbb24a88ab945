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
PICTURE_LOADERS = [f"--loader:{suffix}=dataurl" for suffix in (".svg", ".png", ".woff2")]


def single_file(assets: Files) -> bytes:
    html = (ROOT / "index.html").read_text("utf-8")
    html = re.sub(
        r'<link rel="stylesheet" href="static/(.*?)"[^>]*>', lambda m: f"<style>{_bundle(m[1])}</style>", html
    )
    html = re.sub(
        r'<script type="module" src="static/(.*?)">', lambda m: f'<script type="module">{_bundle(m[1])}', html
    )
    html = re.sub(r'(?<=href=")static/([^"]*)', lambda m: _data_url(assets[m[1]], mimetypes.guess_type(m[1])[0]), html)
    html = with_policy(html, origin="data:", worker="data:")
    urls = {
        path: _packed(path, data) for path, data in assets.items() if not (is_module(path) or path.endswith(".css"))
    }
    urls[WORKER] = _data_url(_bundle(WORKER).encode(), "text/javascript")
    holders = "".join(f'<script type="text/plain" data-asset="{path}">{url}</script>\n' for path, url in urls.items())
    before, end, after = html.rpartition("</body>")
    return (before + holders + end + after).encode()


def _bundle(entry: str) -> str:
    """A module or a style sheet, with all that it imports."""
    esbuild = [*NPX, "esbuild", f"static/{entry}", "--bundle", "--format=esm"]
    return subprocess.check_output([*esbuild, *PICTURE_LOADERS], cwd=ROOT, encoding="utf-8")


def _packed(path: str, data: bytes) -> str:
    """As `static/runtime/assets.js` expects it."""
    return _data_url(data if path.endswith(".zip") else gzip.compress(data, 6, mtime=0), None)


def _data_url(data: bytes, kind: str | None) -> str:
    return f"data:{kind or 'application/octet-stream'};base64,{base64.b64encode(data).decode()}"
