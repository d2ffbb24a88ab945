import io

from playwright.sync_api import expect
from pypdf import PdfWriter

from tests.browser.parts import expect_count
from tests.plans import FORMATS, VALVE_BOX
from tools.driving import drag_box, drop, open_drawing, settle

PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 60">{}</svg>'


def test_every_format_is_searched(page, plans):
    for name in (f"plan.{ending}" for ending in FORMATS):
        open_drawing(page, name, (plans / name).read_bytes())
        expect(page.locator("#count")).to_have_count(0)
        drag_box(page, VALVE_BOX)
        expect(page.locator("#count"), name).to_have_text("5 matches")


def test_a_drawing_is_chosen_pasted_switched_to_and_closed(page, plans):
    with page.expect_file_chooser() as choice:
        page.get_by_role("button", name="Open a drawing").click()
    choice.value.set_files(plans / "plan.svg")
    expect(page).to_have_title("plan.svg · symspot")
    page.evaluate(PASTE, (plans / "valve.svg").read_text())
    expect(page).to_have_title("Pasted drawing.svg · symspot")

    page.locator("#switcher button").first.click()
    page.get_by_role("button", name="plan.svg", exact=True).click()
    expect(page).to_have_title("plan.svg · symspot")
    page.locator("#switcher button").first.click()
    page.get_by_role("button", name="Close plan.svg").click()
    expect(page).to_have_title("Pasted drawing.svg · symspot")


def test_a_bad_file_is_refused_by_its_cause_and_what_was_open_stays(page, plans):
    whole = (plans / "plan.svg").read_bytes()
    open_drawing(page, "<img src=x>.svg", whole)
    drag_box(page, VALVE_BOX)
    for data, cause in [
        (b"", "empty"),
        (whole[: len(whole) // 2], "cut short"),
        (b"Dear all, the meeting is at ten.", "not a drawing"),
        (SVG.format("").encode(), "no lines"),
    ]:
        drop(page, "bad.svg", data)
        expect(page.get_by_role("alert")).to_contain_text(cause)
        expect(page).to_have_title("<img src=x>.svg · symspot")
        expect_count(page, 5)
    page.locator("#switcher button").first.click()
    expect(page.get_by_role("button", name="bad.svg")).to_have_count(0)


def test_a_refusal_can_be_dismissed_over_a_dialog_and_outlasts_it(page):
    drop(page, "first.svg", b"")
    refusal = page.get_by_role("alert")
    expect(refusal).to_contain_text("first.svg")
    page.get_by_role("button", name="Help").click()
    refusal.get_by_role("button", name="Dismiss").click()
    expect(refusal).to_have_count(0)

    drop(page, "second.svg", b"")
    expect(refusal).to_contain_text("second.svg")
    page.get_by_role("dialog").get_by_role("button", name="Close").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    refusal.get_by_role("button", name="Dismiss").click()
    expect(refusal).to_have_count(0)


def test_a_set_is_searched_by_sheet_or_as_a_whole(page, plans):
    open_drawing(page, "set.pdf", (plans / "set.pdf").read_bytes())
    drag_box(page, VALVE_BOX)
    expect_count(page, 5)
    page.get_by_role("button", name="Next sheet").click()
    page.get_by_role("button", name="Search this sheet").click()
    expect_count(page, 2)
    page.get_by_role("button", name="Search all 2 sheets").click()
    expect_count(page, 7)

    sheets = set()
    for place in range(1, 8):
        page.get_by_role("button", name=f"Match {place}, counted").click()
        settle(page)
        sheets.add(page.get_by_role("combobox", name="Sheet").input_value())
    assert sheets == {"1 of 2", "2 of 2"}


def test_a_locked_pdf_asks_until_the_password_is_right(page, plans):
    writer, locked = PdfWriter(clone_from=plans / "plan.pdf"), io.BytesIO()
    writer.encrypt("sésame")
    writer.write(locked)
    drop(page, "locked.pdf", locked.getvalue())
    page.get_by_role("dialog").get_by_role("button", name="Cancel").click()
    expect(page).to_have_title("flat.svg · symspot")

    drop(page, "locked.pdf", locked.getvalue())
    for password in ("wrong", "sésame"):
        page.get_by_label("Password").fill(password)
        page.keyboard.press("Enter")
    expect(page).to_have_title("locked.pdf · symspot")
    drag_box(page, VALVE_BOX)
    expect_count(page, 5)


def test_a_layer_that_is_switched_off_is_not_searched(page, plans):
    open_drawing(page, "plan.svg", (plans / "plan.svg").read_bytes())
    drag_box(page, VALVE_BOX)
    expect_count(page, 5)
    page.get_by_role("button", name="Layers").click()
    page.get_by_role("checkbox", name="Valves").uncheck()
    expect_count(page, 0)
    page.get_by_role("checkbox", name="Valves").check()
    expect_count(page, 5)
    page.get_by_text("Pens", exact=True).click()
    page.get_by_role("checkbox", name="Line #000000").uncheck()
    expect_count(page, 0)
    page.get_by_role("button", name="Show everything").click()
    expect_count(page, 5)


def test_what_was_skipped_is_listed(page):
    linked = '<path d="M9 9h30v20" stroke="black"/><image href="elsewhere.png" width="9" height="9"/>'
    open_drawing(page, "linked.svg", SVG.format(linked).encode())
    page.get_by_role("button", name="1 skipped").click()
    expect(page.locator(".popover:popover-open li")).to_contain_text("image")
