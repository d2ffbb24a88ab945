"""The Library panel, the user's own symbols and the Explain view."""

import re

from playwright.sync_api import expect

from tests.browser.parts import expect_count, plan
from tools.chromium import wait_for_engine
from tools.driving import door_strokes, drag_box, drop, open_drawing, settle, sketch

FLAG = '<path d="M0 0v60m0 -60l40 15l-40 15m0 30h25"/>'


def flags(*places):
    return plan(*((FLAG, x, y, 1) for x, y in places))


def open_library(page):
    page.get_by_role("tab", name="Library").click()
    return page.locator("#panel-library")


def name_it(page, name):
    page.get_by_label("Name", exact=True).fill(name)
    page.keyboard.press("Enter")


def counted(page, name):
    return page.locator(".group").filter(has=page.get_by_text(name, exact=True)).first.locator("b")


def test_the_standard_symbols_name_the_sample_flat(page):
    panel = open_library(page)
    expect(panel.locator(".tile").nth(80)).to_be_attached()
    panel.get_by_label("Filter").fill("toil")
    expect(panel.locator(".tile-label")).to_have_text(["toilet"] * 5)
    panel.locator(".tile").first.click()
    expect_count(page, 3)
    page.get_by_role("button", name="Explain").click()
    expect(page.get_by_role("dialog").locator("option:checked")).to_contain_text("toilet")
    page.keyboard.press("Escape")

    open_library(page).get_by_role("button", name="Identify all").click()
    expect(counted(page, "Door")).to_have_text("11")
    expect(counted(page, "Chair")).to_have_text("13")
    expect(counted(page, "Toilet")).to_have_text("3")

    sketch(page, door_strokes())
    settle(page)
    guess = page.locator(".guesses .tile").first
    expect(guess).to_have_text("door")
    guess.click()
    expect(page.get_by_text("Every design of “door”")).to_be_visible()
    expect_count(page, 11)


def test_own_symbols_are_kept_exported_and_imported(page):
    plan = flags((50, 50), (250, 80), (420, 250))
    open_drawing(page, "flags.svg", plan)
    drag_box(page, (45, 45, 95, 115))
    page.get_by_role("button", name="Save to library").click()
    name_it(page, "<b>flag</b>")

    panel = open_library(page)
    labels = panel.locator(".own .tile-label")
    expect(labels).to_have_text(["<b>flag</b>"])
    panel.get_by_role("button", name="Add", exact=True).click()
    page.get_by_role("button", name="From a sketch").click()
    pad = page.get_by_role("dialog").locator(".pad-surface").bounding_box()
    page.mouse.move(pad["x"] + 40, pad["y"] + 40)
    page.mouse.down()
    for x, y in ((140, 40), (40, 120), (140, 120)):
        page.mouse.move(pad["x"] + x, pad["y"] + y, steps=8)
    page.mouse.up()
    page.get_by_role("button", name="Name it").click()
    name_it(page, "zed")
    expect(labels).to_have_count(2)

    panel.get_by_role("button", name="Add", exact=True).click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="From symbol files").click()
    chooser.value.set_files({"name": "pair.svg", "mimeType": "image/svg+xml", "buffer": flags((0, 0), (45, 30))})
    page.get_by_role("button", name="Save", exact=True).click()
    expect(labels).to_have_text(["<b>flag</b>", "zed", "pair"])

    page.reload()
    wait_for_engine(page)
    open_library(page)
    expect(labels).to_have_text(["<b>flag</b>", "zed", "pair"])
    with page.expect_download() as download:
        panel.get_by_role("button", name="Export your library").click()
    exported = download.value.path().read_bytes()

    panel.get_by_role("button", name="Change <b>flag</b>").click()
    page.get_by_role("button", name="Remove").click()
    expect(labels).to_have_text(["zed", "pair"])
    drop(page, "cut.json", exported[:-40])
    expect(page.get_by_role("alert").filter(has_text="damaged")).to_be_visible()
    drop(page, "symspot-library.json", exported)
    expect(labels).to_have_text(["zed", "pair", "<b>flag</b>"])
    panel.get_by_role("button", name="Change <b>flag</b>").click()
    page.get_by_role("button", name="Rename").click()
    name_it(page, "pennant")
    expect(labels).to_have_text(["zed", "pair", "pennant"])

    open_drawing(page, "more flags.svg", plan)
    open_library(page).get_by_role("button", name="Identify all").click()
    expect(counted(page, "Pennant")).to_have_text("3")
    open_library(page).get_by_role("button", name="pennant", exact=True).click()
    expect(page.get_by_text("Everything that the library knows")).to_be_hidden()
    expect_count(page, 3)


def test_explain_shows_the_method_on_a_symbol_and_on_the_plan(page):
    open_library(page).get_by_role("button", name="Explain").click()
    view = page.get_by_role("dialog", name="Explain")
    expect(view.get_by_text(re.compile(r"Probability map, with [1-9]"))).to_be_visible()
    view.get_by_role("combobox").select_option(label="capacitor")
    expect(view.get_by_role("table").locator("tr")).to_have_count(4)
    expect(view.get_by_role("table").locator('[data-relation="P"]')).to_have_count(4)
    expect(view.locator('.tile[aria-pressed="true"]')).to_contain_text("capacitor")
    expect(view.locator(".bars li").filter(has_text="right-angled corner")).to_contain_text("4 / ")
