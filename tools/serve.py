"""Serves the site on loopback, from memory. Reloading the page builds it anew from the working tree."""

import argparse
import contextlib
import errno
import mimetypes
import sys
import threading
import time
import webbrowser
from collections.abc import Callable, Iterator
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import unquote, urlsplit

from tools.assets import assets
from tools.packages import Files
from tools.site import site

USUAL_PORT = 8740  # the browser keeps saved work by port, so it must be the same on every run
TYPES = mimetypes.MimeTypes()  # Python's own table: that of Windows may call a script plain text


@contextlib.contextmanager
def serving(build: Callable[[], Files] = lambda: site(assets(quick=True)), port: int = 0) -> Iterator[str]:
    """Serve on a port, by default a free one, and give the address. `build` runs for each load of the page."""
    files = build()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            path = unquote(urlsplit(self.path).path).removeprefix("/")
            if not path or path.endswith("/"):
                path += "index.html"
                files.update(build())
            if path not in files:
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", TYPES.guess_type(path)[0] or "application/octet-stream")
            self.send_header("Content-Length", str(len(files[path])))
            self.end_headers()
            with contextlib.suppress(ConnectionError):  # the tab was closed
                self.wfile.write(files[path])

        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def main() -> None:
    parser = argparse.ArgumentParser(prog="build.py serve", description=__doc__)
    parser.add_argument("--port", type=int, default=USUAL_PORT, help="0 takes any free port")
    parser.add_argument("--quick", action="store_true", help="do not compile the engine: for work on it")
    parser.add_argument("--no-browser", action="store_true")
    args = parser.parse_args()
    try:
        with serving(lambda: site(assets(args.quick)), args.port) as address:
            print(f"symspot is at {address} (Ctrl+C stops it)", flush=True)
            if not args.no_browser:
                webbrowser.open(address)
            while True:
                time.sleep(60)  # on Windows, Ctrl+C does not end a wait on a lock
    except KeyboardInterrupt:
        pass
    except OSError as failure:
        if failure.errno != errno.EADDRINUSE:
            raise
        sys.exit(f"Port {args.port} is in use, perhaps by symspot. For another: python3 build.py serve --port 0")


if __name__ == "__main__":
    main()
