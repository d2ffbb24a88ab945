import pytest
from playwright.sync_api import expect

from symspot import archive
from tools import driving
from tools.chromium import wait_for_engine

DOOR = "M0 0v-80a80 80 0 0 1 80 80"
TABLE = "M0 0h90v50h-90zM20 0v50M70 0v50"


def plan(doors):
    paths = [(TABLE, f"translate({60 + 150 * n} 330)") for n in range(3)]
    paths += [(DOOR, f"translate({130 + 190 * n} 150) rotate({90 * n})") for n in range(doors)]
    body = "".join(f'<path d="{d}" transform="{pose}"/>' for d, pose in paths)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 700 450" fill="none" stroke="#000">{body}</svg>'


@pytest.fixture
def folder(tmp_path):
    root = tmp_path / "Old projects"
    (root / "1998").mkdir(parents=True)
    (root / "1998" / "school.svg").write_text(plan(3))
    (root / "<i>barn.svg").write_text(plan(1))
    (root / "canteen.svg").write_text(plan(0))
    (root / "broken.svg").write_text("not a drawing")
    return root


def choose(page, name, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=name).click()
    chooser.value.set_files(path)


def test_a_folder_is_indexed_sketched_in_kept_and_updated(page, folder):
    page.get_by_role("tab", name="Archive").click()
    choose(page, "Choose a folder", folder)
    expect(page.locator("#archive-about")).to_contain_text("3 sheets in 3 drawings")
    expect(page.locator("#panel-archive summary")).to_have_text("1 file could not be read")

    page.reload()
    wait_for_engine(page)
    page.get_by_role("tab", name="Archive").click()
    driving.sketch(page, driving.door_strokes())
    expect(page.locator("#archive-summary")).to_contain_text("4 matches on 2 sheets")
    expect(page.get_by_role("button", name="Match 1 in <i>barn.svg")).to_be_visible()
    page.get_by_role("button", name="Match 2 in 1998/school.svg").click()
    expect(page.locator("#switcher")).to_contain_text("1998/school.svg")
    expect(page.locator("#strip .tile")).to_have_count(3)

    (folder / "<i>barn.svg").unlink()
    page.get_by_role("button", name="Archive actions").click()
    choose(page, "Update from its folder", folder)
    expect(page.locator("#archive-about")).to_contain_text("2 sheets in 2 drawings")
    page.get_by_role("button", name="Archive actions").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save the index").click()
    assert archive.index(folder, download.value.path()).read == 0


def test_an_index_from_the_command_is_searched_by_a_boxed_example_and_forgotten(page, folder, tmp_path):
    archive.index(folder, tmp_path / "old.index")
    driving.open_drawing(page, "new.svg", plan(2).encode())
    driving.drag_box(page, (54, 324, 156, 386))
    expect(page.locator("#count")).to_have_text("3 matches")
    driving.drop(page, "old.index", (tmp_path / "old.index").read_bytes())
    page.get_by_role("button", name="Search for this symbol").click()
    expect(page.locator("#archive-summary")).to_contain_text("9 matches on 3 sheets")

    page.get_by_role("button", name="Archive actions").click()
    page.get_by_role("button", name="Forget the archive").click()
    page.get_by_role("button", name="Forget", exact=True).click()
    expect(page.get_by_role("button", name="Choose a folder")).to_be_visible()
