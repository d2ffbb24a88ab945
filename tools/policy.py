"""The Content-Security-Policy that keeps drawings on the user's machine. It is a meta tag, so it needs no header."""

import base64
import hashlib
import re


def with_policy(html: str, origin: str, worker: str) -> str:
    """The page, allowed to load from `origin` alone and to start its worker from the scheme `worker`."""
    inline = re.findall(r'<script(?: type="module")?>(.*?)</script>', html, re.DOTALL)
    hashes = " ".join(f"'sha256-{base64.b64encode(hashlib.sha256(s.encode()).digest()).decode()}'" for s in inline)
    directives = [
        f"default-src {origin}",
        f"script-src {origin} 'wasm-unsafe-eval' {hashes}",
        f"worker-src {origin} {worker}",
        f"style-src {origin} 'unsafe-inline'",
        f"img-src {origin} data: blob:",
        "object-src 'none'",
        "frame-src 'none'",
        "base-uri 'none'",
        "form-action 'none'",
    ]
    policy = "; ".join(" ".join(dict.fromkeys(directive.split())) for directive in directives)
    return in_head(html, f'<meta http-equiv="Content-Security-Policy" content="{policy}">')


def in_head(html: str, tags: str) -> str:
    """The page with the tags first in its head, after the charset."""
    (charset,) = re.findall(r"<meta charset[^>]*>", html)
    return html.replace(charset, f"{charset}\n{tags}")
