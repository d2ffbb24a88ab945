"""The exact search on a scan: traced lines propose poses, and the scan's own pixels judge them."""
