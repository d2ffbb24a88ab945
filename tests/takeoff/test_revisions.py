import pytest

from symspot.source import Source
from symspot.steps import drain
from symspot.takeoff import corrections, edits
from symspot.takeoff.project import SheetId
from symspot.takeoff.revisions import revise_steps
from tests.takeoff.counting import SHEET, SYMBOLS, around, counted, flags, pdf_of, plan, quantities, rectangle, total

OLD = [*flags(100, 200, 300, 400), ("flag", 680, 430), ("tent", 100, 350), ("tent", 200, 350)]
NEW = [*flags(100, 200, 300), ("flag", 400, 140), ("flag", 80, 560), ("tent", 100, 350)]


def corrected():
    """One flag is rejected, both tents are counted by hand, and a zone doubles the first flag."""
    project, files = counted(plan(OLD), Flag=around(100, 100))
    for point in (200 + 100j, 100 + 350j, 200 + 350j):
        project = corrections.toggle_at(project, project.items[0].id, SHEET, point)
    project = edits.add_zone(project, SHEET, rectangle(70, 70, 130, 130), "Hall", 2)
    return edits.set_multiplier(project, SHEET, 10), files


def revised(project, files, data):
    return drain(revise_steps(project, {**files, "b": Source("new", data)}, "a", "b"))


def kinds(project):
    return sorted(change.kind for change in project.revisions[0].changes)


@pytest.mark.parametrize(
    "transform", ["", "translate(137 41)", "translate(700 -30) rotate(90) scale(0.8)", "rotate(3) scale(1.1)"]
)
def test_corrections_zones_and_multipliers_follow_the_plan_within_its_frame(transform):
    project = revised(*corrected(), plan(NEW, transform=transform))
    assert [document.id for document in project.documents] == ["b"]
    assert quantities(project, "zone") == {"Hall": 20, "": 40}
    assert kinds(project) == ["added", "moved", "removed", "removed"]


def test_the_same_drawing_has_no_changes():
    project, files = corrected()
    assert kinds(revised(project, files, plan(OLD))) == []


def test_an_unrelated_drawing_takes_no_corrections_and_says_so():
    other = plan([("flag", 555, 555), ("flag", 777, 111)], walls="M33 44L901 87L850 600L140 580Z")
    project = revised(*corrected(), other)
    assert (total(project).quantity, project.zones) == (2, ())
    assert "is not in the new issue" in project.revisions[0].notes[0]


def test_sheets_are_paired_by_content_when_one_is_inserted():
    first = plan(flags(100, 200, 300))
    second = plan(flags(120, 240, y=400), walls="M33 44L901 87L850 600L140 580ZM300 60L350 300L500 333L610 250")
    inserted = plan(flags(500), walls="M90 90H900M90 300H333V600H777V222H555")
    project, files = counted(pdf_of(first, second), "set.pdf", Flag=around(100, 100))
    project = edits.set_multiplier(project, SheetId("a", 1), 7)
    project = revised(project, files, pdf_of(inserted, first, second))
    assert {sheet.number: n for sheet, n in quantities(project, "sheet").items()} == {0: 1, 1: 3, 2: 14}
    assert kinds(project) == ["added"]


def test_floors_that_differ_little_keep_their_own_multipliers_when_one_is_dropped():
    shared = flags(*range(100, 700, 30), y=580)
    floors = [plan([*shared, ("tent", 100 + 40 * n, 350), ("tent", 100 + 40 * n, 400)]) for n in range(4)]
    project, files = counted(pdf_of(*floors), "set.pdf", Tent=around(100, 350))
    for number in range(4):
        project = edits.set_multiplier(project, SheetId("a", number), number + 1)
    project = revised(project, files, pdf_of(floors[0], *floors[2:]))
    assert list(quantities(project, "sheet").values()) == [2, 6, 8]
    assert kinds(project) == ["removed", "removed"]


def test_a_legend_and_its_zone_stay_with_the_frame_when_the_plan_shifts():
    legend = f'<path transform="translate(950 50)" d="{SYMBOLS["flag"]}"/>'
    project, files = counted(plan(OLD, legend=legend), Flag=around(100, 100))
    shifted = plan(OLD, legend=legend, transform="translate(60 60)")
    assert kinds(revised(project, files, shifted)) == []
    project = edits.add_zone(project, SHEET, rectangle(920, 20, 980, 80), excluded=True)
    assert total(revised(project, files, shifted)).count == total(project).count == 5
