"""What several browser tests share."""

from playwright.sync_api import expect

from tools.chromium import wait_for_engine

PUMP = '<circle r="20"/><path d="M-10 -14L18 0L-10 14z"/>'  # a ring with a triangle in it


def plan(*symbols):
    """An SVG of (markup, x, y, scale) each."""
    placed = "".join(f'<g transform="translate({x} {y}) scale({size})">{body}</g>' for body, x, y, size in symbols)
    head = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 900 600" fill="none" stroke="black">'
    return f"{head}{placed}</svg>".encode()


def expect_count(page, count):
    expect(page.locator("#count")).to_have_text(f"{count} match" + "es" * (count != 1))


def on_a_phone(new_context, address):
    page = new_context(viewport={"width": 390, "height": 780}, has_touch=True, is_mobile=True).new_page()
    page.goto(address)
    wait_for_engine(page)
    return page
