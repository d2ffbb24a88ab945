"""The page's front door. The worker runs `calls.Call`; each other module holds what one part of the page asks for."""
