"""The Count panel, used as an estimator would."""

import openpyxl
import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.takeoff.counting import SAMPLES, around, flags, pdf_of, plan, uses
from tools.chromium import wait_for_engine
from tools.driving import door_strokes, drag_box, drop, on_screen, open_drawing, settle, sketch

FLAGS = plan([*flags(100, 200, 300), ("tent", 100, 350), ("tent", 200, 350)])


def press(page, name, **options):
    page.get_by_role("button", name=name, **options).locator("visible=true").click()


def expect_quantities(page, *quantities):
    expect(page.locator(".item-quantity")).to_have_text([str(quantity) for quantity in quantities])


def expect_saved(page):
    expect(page.locator(".save-state")).to_have_text("Saved in this browser")


def reload(page):
    expect_saved(page)
    page.reload()
    wait_for_engine(page)


def add_item(page, box):
    page.get_by_role("tab", name="Count").click()
    press(page, "Add items")
    drag_box(page, box)
    page.keyboard.press("Escape")


def count_menu(page, entry):
    page.locator(".count-head .button").first.click()
    press(page, entry)


def rename_item(page, name):
    page.locator(".open").get_by_label("Item name").fill(name)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name=f"More for {name}")).to_be_visible()


def mark_by_hand(page, point):
    press(page, "Show the whole sheet")
    press(page, "Mark by hand")
    page.mouse.click(*on_screen(page, point))
    page.keyboard.press("Escape")


def downloaded(page, folder, act):
    with page.expect_download() as download:
        act()
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def exported(page, folder, format):
    press(page, "Export")
    return downloaded(page, folder, lambda: press(page, format, exact=True))


@pytest.fixture
def counting(page):
    """A page that has counted three flags."""
    open_drawing(page, "plan.svg", FLAGS)
    add_item(page, around(100, 100))
    expect_quantities(page, 3)
    return page


def test_a_whole_job(page, tmp_path):
    flat, electrical = ((SAMPLES / name).read_bytes() for name in ("flat.svg", "electrical.svg"))
    open_drawing(page, "tender.pdf", pdf_of(flat, electrical, electrical))
    doors = uses("flat.svg", "door") + 2 * uses("electrical.svg", "door")
    lights, sockets = (2 * uses("electrical.svg", symbol) for symbol in ("downlight", "receptacle"))

    sketch(page, door_strokes())
    settle(page)
    press(page, "Add to count")
    expect_quantities(page, doors)
    rename_item(page, "=Porte d'entrée")

    press(page, "Next sheet")
    add_item(page, (1628, 305, 1662, 339))
    expect_quantities(page, doors, lights)
    press(page, "Find repeated symbols")
    page.locator(".discovered .tile", has_text="Duplex receptacle").first.click()
    press(page, "Done")
    expect_quantities(page, doors, lights, sockets)

    press(page, "Review", exact=True)
    expect(page.locator(".review .tile")).not_to_have_count(0)
    page.locator(".review .tile[data-state=counted]").first.focus()
    page.keyboard.press("r")
    expect(page.locator(".review-head")).to_contain_text(f"{sockets - 1} counted")
    page.keyboard.press("Control+z")
    expect(page.locator(".review-head")).to_contain_text(f"{sockets} counted")
    page.keyboard.press("Escape")
    mark_by_hand(page, (230, 208))  # takes one away
    expect_quantities(page, doors, lights, sockets - 1)
    press(page, "Downlight: ")
    mark_by_hand(page, (700, 1120))
    expect_quantities(page, doors, lights + 1, sockets - 1)

    press(page, "Draw a zone")
    drag_box(page, (1570, 150, 1870, 960))
    page.get_by_label("Leave out of the count").check()
    page.get_by_label("Name", exact=True).fill("Legend")
    page.keyboard.press("Enter")
    expect_quantities(page, doors, lights, sockets - 2)
    page.get_by_label("Multiplier for this sheet").fill("3")
    page.keyboard.press("Enter")
    expected = (doors + 2 * 8, lights + 2 * 15, sockets - 2 + 2 * 28)
    expect_quantities(page, *expected)

    reload(page)
    expect_quantities(page, *expected)
    book = openpyxl.load_workbook(exported(page, tmp_path, "Excel workbook"))
    summary = [(row[1], row[4]) for row in list(book["Summary"].values)[1:]]
    assert summary == list(zip(["=Porte d'entrée", "Downlight", "Duplex receptacle"], expected, strict=True))
    assert [row[3:] for row in book["By sheet"].values if row[0] == "Downlight"] == [
        (0, 1, 0),
        (15, 3, 45),
        (15, 1, 15),
    ]
    assert book["Marks"].max_row - 1 == doors + lights + sockets - 2
    assert exported(page, tmp_path, "PDF").read_bytes().startswith(b"%PDF")


def test_the_review_grid_offers_look_alikes_and_a_threshold(page):
    large = [("flag", x, 400, 'transform="scale(1.5)"') for x in (100, 200, 330)]
    open_drawing(page, "plan.svg", plan([*flags(100, 200, 300, 400), *large]))
    add_item(page, around(100, 100))
    expect_quantities(page, 7)
    press(page, "Review", exact=True)
    expect(page.locator(".review .figure")).to_have_count(7)
    page.locator(".review .tile", has_text="1.5").first.focus()
    page.keyboard.press("r")
    expect(page.get_by_role("button", name="Reject 2 look-alikes too")).to_be_visible()
    page.keyboard.press("l")
    expect(page.locator(".review .tile[data-state=rejected]")).to_have_count(3)
    page.get_by_label("Threshold").fill("0")
    expect_quantities(page, 0)
    press(page, "Accept them all")
    expect_quantities(page, 4)


def test_an_item_offers_other_sizes_from_its_menu(page):
    open_drawing(page, "plan.svg", plan([*flags(100, 200), ("flag", 200, 400, 'transform="scale(3)"')]))
    add_item(page, around(100, 100))
    expect_quantities(page, 2)
    page.locator(".open").get_by_role("button", name="More for").click()
    press(page, "Look for other sizes")
    expect(page.locator(".item-status")).to_have_text("1 to review")


def test_a_new_issue_shows_its_changes_and_can_be_undone(counting, tmp_path):
    page = counting
    mark_by_hand(page, (200, 100))
    expect_quantities(page, 2)
    new = tmp_path / "plan B.svg"
    new.write_bytes(plan([*flags(100, 200, 300), ("flag", 600, 420), ("flag", 680, 420)], transform="translate(60 30)"))
    press(page, "More for plan.svg")
    with page.expect_file_chooser() as chooser:
        press(page, "Replace with a new issue")
    chooser.value.set_files(new)
    expect_quantities(page, 4)
    expect(page.locator(".count summary")).to_have_text("2 added")
    expect(page.locator("#switcher")).to_contain_text("plan B.svg")
    press(page, "Undo")
    expect_quantities(page, 2)
    reload(page)
    expect_quantities(page, 2)
    expect(page.locator("#switcher")).to_contain_text("plan.svg")


def test_a_project_file_opens_elsewhere_and_a_damaged_one_changes_nothing(counting, new_context, address, tmp_path):
    saved = downloaded(counting, tmp_path, lambda: count_menu(counting, "Save to a file")).read_bytes()
    drop(counting, "cut.symspot", saved[:-40])
    expect(counting.get_by_role("alert").filter(has_text="cut.symspot is damaged")).to_be_visible()
    expect_quantities(counting, 3)
    counting.close()

    other = new_context().new_page()
    other.goto(address)
    wait_for_engine(other)
    drop(other, "plan.symspot", saved)
    expect_quantities(other, 3)
    expect(other.locator("#switcher")).to_contain_text("plan.svg")
    add_item(other, around(100, 350))
    expect_quantities(other, 3, 2)


def test_undo_and_redo_reach_back_past_a_reload(counting):
    mark_by_hand(counting, (200, 100))
    expect_quantities(counting, 2)
    for step, quantity in (("Undo", 3), ("Redo", 2)):
        reload(counting)
        press(counting, f"{step}: Mark")
        expect_quantities(counting, quantity)


def test_the_browser_draws_a_name_that_helvetica_lacks(counting, tmp_path):
    rename_item(counting, "Ж" * 20)
    page = pypdfium2.PdfDocument(exported(counting, tmp_path, "PDF"))[0]
    assert "Ж" * 20 in page.get_textpage().get_text_range()
    (lettered,) = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    assert 0.1 < (lettered.get_bitmap(render=True).to_numpy()[..., 3] > 127).mean() < 0.5


def test_two_tabs_keep_both_their_counts(counting, address):
    expect_saved(counting)
    second = counting.context.new_page()
    second.goto(address)
    expect_quantities(second, 3)
    mark_by_hand(counting, (200, 100))
    expect_quantities(counting, 2)
    expect_saved(counting)
    add_item(second, around(100, 350))
    expect(second.get_by_text("Another tab has changed this count")).to_be_visible()
    for tab, quantities in ((second, (3, 2)), (counting, (2,))):
        expect_quantities(tab, *quantities)
        reload(tab)
        expect_quantities(tab, *quantities)
    count_menu(counting, "Saved in this browser")
    press(counting, "Open", exact=True)
    expect_quantities(counting, 3, 2)


def test_work_outlives_a_dead_worker_and_a_full_storage_is_told(counting):
    page = counting
    with page.expect_worker():
        page.workers[0].evaluate("setTimeout(() => { throw new Error('out of memory'); })")
    wait_for_engine(page)
    mark_by_hand(page, (200, 100))
    expect_quantities(page, 2)
    expect_saved(page)

    page.evaluate("""() => {
      window.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    add_item(page, around(100, 350))
    expect(page.get_by_role("alert").filter(has_text="storage is full")).to_be_visible()
    expect(page.locator(".save-state")).to_have_text("Not saved")
    expect_quantities(page, 2, 2)
    page.evaluate("() => { IDBObjectStore.prototype.put = window.put; }")
    mark_by_hand(page, (200, 350))
    expect_quantities(page, 2, 1)
    reload(page)
    expect_quantities(page, 2, 1)
