"""The static site, as files in memory."""

import json

from tools.assets import is_module
from tools.cache import digest
from tools.packages import Files
from tools.paths import ROOT, STATIC
from tools.policy import in_head, with_policy

MANIFEST = "manifest.webmanifest"
SERVICE_WORKER = "service-worker.js"


def site(assets: Files) -> Files:
    """All but the entry files stand in a folder named after the release, so that no cache can mix two releases."""
    html, manifest, service_worker = (
        path.read_text("utf-8")
        for path in (ROOT / "index.html", STATIC / "offline" / MANIFEST, STATIC / "offline" / SERVICE_WORKER)
    )
    folder = f"static-{digest([html.encode(), *assets.values()])}"
    files = {f"{folder}/{path}": data for path, data in assets.items()}

    # Without these, the browser learns of modules one level of imports at a time.
    preloads = "".join(f'\n<link rel="modulepreload" href="{folder}/{path}">' for path in assets if is_module(path))
    html = html.replace('"static/', f'"{folder}/').replace("</head>", f"{preloads}\n</head>")
    html = with_policy(in_head(html, f'<link rel="manifest" href="{MANIFEST}">'), origin="'self'", worker="blob:")
    release = {"folder": folder, "files": list(files), "page": html}
    return {
        "index.html": html.encode(),
        MANIFEST: manifest.replace('"static/', f'"{folder}/').encode(),
        SERVICE_WORKER: f"const RELEASE = {json.dumps(release)};\n{service_worker}".encode(),
        **files,
    }
