"""The static site, as files in memory."""

from tools.cache import digest
from tools.packages import Files
from tools.paths import ROOT
from tools.policy import with_policy


def site(assets: Files) -> Files:
    """All but the entry files stand in a folder named by the release, so that no cache can mix two releases."""
    html = (ROOT / "index.html").read_text("utf-8")
    folder = f"static-{digest([html.encode(), *assets.values()])}"
    html = with_policy(html.replace('"static/', f'"{folder}/'), origin="'self'", worker="blob:")
    return {"index.html": html.encode(), **{f"{folder}/{path}": data for path, data in assets.items()}}
