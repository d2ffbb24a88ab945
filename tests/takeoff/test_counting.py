import io
from dataclasses import replace

import ezdxf
import pytest
from hypothesis import given
from hypothesis import strategies as st

import symspot
from symspot.geometry.pose import Pose
from symspot.search.query import Query
from symspot.source import Source
from symspot.steps import drain
from symspot.takeoff import corrections, edits, marking, naming, searching
from symspot.takeoff.exports import tables
from symspot.takeoff.history import History
from symspot.takeoff.project import Document, Finds, Mark, SheetId
from tests.takeoff.counting import (
    SAMPLES,
    SHEET,
    around,
    centres,
    counted,
    flags,
    pdf_of,
    plan,
    quantities,
    rectangle,
    searched,
    total,
    uses,
)

RECEPTACLE = (217, 187, 243, 222)
LEGEND = rectangle(1580, 160, 1860, 950)


@pytest.fixture(scope="module")
def four():
    return counted(plan([*flags(100, 200, 300, 400), ("tent", 100, 350)]), Flag=around(100, 100))


@pytest.fixture(scope="module")
def electrical():
    return counted((SAMPLES / "electrical.svg").read_bytes(), Receptacle=RECEPTACLE)


def click(project, x, y):
    return corrections.toggle_at(project, project.items[0].id, SHEET, complex(x, y))


def with_marks(project, *marks):
    return project.with_item(project.items[0].with_finds(SHEET, Finds(marks, 1)))


def test_an_item_counts_the_copies_of_its_example(four):
    assert centres(four[0]) == [(100, 100), (200, 100), (300, 100), (400, 100)]


def test_a_second_example_adds_its_copies_and_none_twice(four):
    project, files = four
    drawing = drain(files["a"].visible())
    examples = [Query.from_box(drawing, around(100, 350)), Query.from_box(drawing, around(200, 100))]
    assert total(searched(edits.add_examples(project, project.items[0].id, examples), files)).count == 5


def test_corrections_survive_a_new_search(four):
    project, files = four
    project = click(click(project, 200, 100), 500, 400)
    again = searched(edits.search_again(project, project.items[0].id), files)
    assert centres(again) == centres(project) == [(100, 100), (300, 100), (400, 100), (500, 400)]


def test_a_second_click_takes_a_correction_back(four):
    project = click(click(click(click(four[0], 200, 100), 200, 100), 500, 400), 500, 400)
    assert centres(project) == centres(four[0])
    assert centres(project, state="rejected") == []


def test_a_mark_added_by_hand_is_not_counted_again_when_a_search_finds_it(four):
    project, files = four
    tent = Query.from_box(drain(files["a"].visible()), around(100, 350))
    project = edits.add_examples(click(project, 103, 352), project.items[0].id, [tent])
    assert total(searched(project, files)).count == 5


def test_an_edit_during_a_search_is_kept(four):
    project, files = four
    history = History(edits.search_again(project, project.items[0].id))
    steps = searching.search_steps(history, files)
    next(steps)
    history.do("Reject", click(history.project, 200, 100))
    drain(steps)
    assert total(history.project).count == 3
    assert history.project.items[0].is_searched(SHEET)


def test_a_drawing_that_cannot_be_read_is_named_and_the_others_are_searched(four):
    project, files = four
    files = {**files, "bad": Source("bad.svg", b""), "b": Source("b.svg", plan(flags(100)))}
    for id in ("bad", "b"):
        project = edits.add_document(project, Document(id, f"{id}.svg", ("1",)))
    history = History(project)
    (problem,) = drain(searching.search_steps(history, files))
    assert problem.startswith("bad.svg")
    assert total(history.project).count == 5
    assert not history.project.items[0].is_searched(SheetId("bad", 0))


def test_a_sheet_without_the_symbol_counts_none_of_another_size(four):
    project, files = four
    files = {**files, "b": Source("b.svg", plan([("flag", 200, 400, 'transform="scale(4)"')]))}
    assert total(searched(edits.add_document(project, Document("b", "b.svg", ("1",))), files)).count == 4


def test_other_sizes_are_offered_on_request():
    project, files = counted(
        plan([*flags(100, 200), ("flag", 200, 400, 'transform="scale(3)"')]), Flag=around(100, 100)
    )
    assert centres(project, state="offered") == []
    project = searched(edits.offer_other_sizes(project, project.items[0].id), files)
    assert (total(project).count, centres(project, state="offered")) == (2, [(200, 400)])


def test_an_example_from_a_legend_sheet_counts_the_plans_at_their_own_size():
    legend = plan([("flag", 200, 400, 'transform="scale(4)"')])
    project, _ = counted(pdf_of(legend, plan(flags(100, 200)), plan(flags(300))), "set.pdf", Flag=around(200, 400, 45))
    assert total(edits.set_counted(project, SHEET, False)).count == 3


def test_a_size_switched_off_in_a_search_stays_off_on_other_drawings():
    data = plan([*flags(100, 200), ("flag", 300, 400, 'transform="scale(1.5)"')])
    project, files = counted(data, Flag=around(100, 100))
    drawing, item = drain(files["a"].visible()), replace(project.items[0], finds={})
    judged = [(match, match.scale < 1.2) for match in symspot.find(drawing, item.examples[0])]
    project = project.with_item(marking.adopted(item, "a", drawing, judged))
    project = searched(edits.add_document(project, Document("b", "b.svg", ("1",))), {**files, "b": Source("b", data)})
    assert list(quantities(project, "sheet").values()) == [2, 2]


def test_the_threshold_moves_the_count_but_no_verdict(four):
    project = with_marks(
        four[0],
        Mark(around(0, 0), score=1, sure=True),
        Mark(around(50, 0), score=0.85, sure=True),
        Mark(around(100, 0), score=0.7),
        Mark(around(150, 0), score=0.6, verdict="accepted"),
        Mark(around(200, 0), score=1, sure=True, verdict="rejected"),
    )
    item = project.items[0].id
    assert [total(edits.set_threshold(project, item, level)).count for level in (1, 0.5, 0)] == [2, 3, 4]


def test_look_alikes_are_the_other_copies_of_a_wrong_design():
    large = [("flag", x, 400, 'transform="scale(1.5)"') for x in (100, 200, 330)]
    project, _ = counted(plan([*flags(100, 200, 300), *large]), Flag=around(100, 100))
    project = click(project, 100, 400)
    (place,) = [(sheet, mark.box) for sheet, mark in project.items[0].marks() if mark.verdict]
    alike = corrections.look_alikes(project, project.items[0].id, place)
    assert centres(corrections.judge(project, project.items[0].id, alike, "rejected")) == [
        (100, 100),
        (200, 100),
        (300, 100),
    ]


def test_rejecting_one_of_the_only_design_offers_no_others(four):
    project = click(four[0], 100, 100)
    (place,) = [(sheet, mark.box) for sheet, mark in project.items[0].marks() if mark.verdict]
    assert corrections.look_alikes(project, project.items[0].id, place) == []


def test_a_place_claimed_twice_is_counted_once_until_a_verdict_settles_it():
    project, _ = counted(plan(flags(100, 200)), One=around(100, 100), Other=around(200, 100))
    assert [(total(project, n).count, total(project, n).conflicts) for n in (0, 1)] == [(2, 2), (0, 2)]
    project = corrections.toggle_at(project, project.items[1].id, SHEET, 200 + 100j)
    assert (centres(project, 0), centres(project, 1)) == ([(100, 100)], [(200, 100)])
    assert total(project).conflicts == 1


def test_two_sizes_of_one_design_each_go_to_the_item_of_their_size():
    large = [("flag", x, 400, 'transform="scale(1.5)"') for x in (100, 200, 330)]
    project, _ = counted(plan([*flags(100, 200), *large]), Small=around(100, 100), Large=around(100, 400, 18))
    assert [total(project, n).count for n in (0, 1)] == [2, 3]


def test_two_zones_of_one_name_keep_their_own_totals(four):
    project = edits.add_zone(four[0], SHEET, rectangle(0, 0, 150, 200), "Room")
    project = edits.add_zone(project, SHEET, rectangle(150, 0, 450, 200), "Room")
    assert quantities(project, "zone") == {"Room": 1, "Room (2)": 3}


def test_zones_and_the_sheet_multiply_and_the_smallest_zone_names_a_mark(four):
    project = edits.set_multiplier(four[0], SHEET, 10)
    project = edits.add_zone(project, SHEET, rectangle(0, 0, 250, 200), "Flat", 3)
    project = edits.add_zone(project, SHEET, [50 + 50j, 190 + 50j, 50 + 190j], "Room", 2)
    project = edits.add_zone(project, SHEET, rectangle(350, 0, 450, 200), "Legend", excluded=True)
    assert quantities(project, "zone") == {"Room": 60, "Flat": 30, "": 10}
    assert total(project).count == 3


@pytest.mark.parametrize("multiplier", [0, -1, 2.5, 10**9])
def test_an_impossible_multiplier_is_refused(four, multiplier):
    with pytest.raises(symspot.Error, match="whole number"):
        edits.set_multiplier(four[0], SHEET, multiplier)


def test_a_zone_without_area_is_refused(four):
    with pytest.raises(symspot.Error, match="area"):
        edits.add_zone(four[0], SHEET, [0, 1, 2])


def test_split_by_the_tag_beside_a_symbol(electrical):
    project = edits.add_zone(electrical[0], SHEET, LEGEND, excluded=True)
    project = edits.set_split(project, project.items[0].id, "text")
    assert quantities(project, "variant") == {"": uses("electrical.svg", "receptacle") - 8, "GFI": 5, "WP": 2}


@pytest.mark.parametrize(
    ("split", "attribute", "expected"),
    [
        ("size", 'transform="scale(1.5)"', {"Size 20": 2, "Size 30": 1}),
        ("pen", 'stroke="#000080"', {"#000000 1 wide": 2, "#000080 1 wide": 1}),
    ],
)
def test_split_by_size_or_pen(split, attribute, expected):
    project, files = counted(plan([*flags(100, 200), ("flag", 300, 400, attribute)]), Flag=around(100, 100))
    assert quantities(searched(edits.set_split(project, project.items[0].id, split), files), "variant") == expected


def test_a_legend_names_its_symbol_and_a_room_does_not(electrical):
    project, files = electrical
    sheet = drain(files["a"].visible()).sheets[0]
    boxes = [mark.box for _, mark in project.items[0].marks()]
    assert naming.legend_name(sheet, boxes) == "Duplex receptacle"
    assert naming.legend_name(sheet, [box for box in boxes if box[0] < 1580]) == ""


def test_the_lines_of_a_note_beside_a_symbol_are_no_legend():
    lines = {98: "Check", 102: "against", 106: "schedule"}
    note = "".join(f'<text x="115" y="{y}" font-size="4" fill="black">{word}</text>' for y, word in lines.items())
    sheet = symspot.read(plan(flags(100), legend=note), "plan.svg").sheets[0]
    assert len(sheet.texts) == 3
    assert naming.legend_name(sheet, [around(100, 100, 10)]) == ""


def test_undo_and_redo_walk_through_every_step(four):
    history = History(four[0])
    history.do("Reject", click(history.project, 100, 100))
    history.do("Delete", edits.remove_document(history.project, "a"))
    counts = []
    for move in (history.undo, history.undo, history.undo, history.redo, history.redo, history.redo):
        move()
        counts.append(total(history.project).count)
    assert counts == [3, 4, 4, 3, 0, 0]


def reloaded(history):
    fresh = History()
    fresh.restore(history.saved(), "The count")
    return fresh


@given(st.lists(st.sampled_from(["undo", "redo", "reload", "rename", "add", "delete", 100, 200, 500]), max_size=20))
def test_a_reload_at_any_moment_changes_no_step_of_undo(four, moves):
    steady, interrupted = History(four[0]), History(four[0])
    for number, move in enumerate([*moves, *["undo"] * len(moves)]):
        project = steady.project
        if move == "reload":
            interrupted = reloaded(interrupted)
        elif move in ("undo", "redo"):
            for history in (steady, interrupted):
                getattr(history, move)()
        else:
            if move == "rename":
                project = edits.rename(project, f"Счёт {number}")
            elif move == "add" or not project.items:
                project = edits.add_item(project, "", four[0].items[0].examples)
            else:
                project = (
                    edits.remove_item(project, project.items[0].id) if move == "delete" else click(project, move, 100)
                )
            for history in (steady, interrupted):
                history.do(str(move), project)
        assert tables.all_tables(interrupted.project) == tables.all_tables(steady.project)
        assert interrupted.project.name == steady.project.name
        assert [step.label for step in interrupted.past] == [step.label for step in steady.past]


def test_saved_steps_end_at_one_that_needs_a_drawing_that_is_gone(four):
    history = History(edits.add_document(four[0], Document("b", "b.svg", ("1",))))
    history.do("Remove", edits.remove_document(history.project, "b"))
    history.do("Reject", click(history.project, 100, 100))
    assert [step.label for step in reloaded(history).past] == ["Reject"]


def test_a_layout_that_shows_the_model_again_is_counted_only_on_request():
    document, out = ezdxf.new(), io.StringIO()
    for x in (100, 200, 300):
        document.modelspace().add_lwpolyline([(x - 10, 90), (x - 10, 110), (x + 10, 104), (x - 10, 98)])
    document.layout().page_setup((420, 297))
    document.layout().add_line((0, 0), (400, 0))
    document.layout().add_viewport((150, 100), (280, 100), (200, 100), 100)
    document.write(out)
    project, files = counted(out.getvalue().encode(), "plan.dxf", Flag=around(100, 100))
    assert total(project).count == 3
    assert tables.marks(project).rows[0][7:11] == pytest.approx((90, 90, 110, 110), abs=0.1)
    assert total(searched(edits.set_counted(project, SheetId("a", 1), True), files)).count == 6


def test_the_symbol_that_explains_more_ink_wins_a_conflict_whichever_came_first(four):
    project = four[0]
    whole = project.items[0].examples[0]
    project = edits.add_item(project, "Part", [Query.from_ink(whole.ink[: len(whole.ink) // 2])])
    part = project.items[1].with_finds(SHEET, project.items[0].on(SHEET))
    project = replace(project, items=(part, project.items[0]))
    assert [total(project, n).count for n in (0, 1)] == [0, 4]


def test_a_rejection_does_not_pass_to_a_neighbour_that_it_overlaps():
    rejected = Mark(around(0, 0), Pose(), verdict="rejected")
    neighbour = Mark(around(10, 0), Pose(), score=1, sure=True)
    assert corrections.merged([rejected], [neighbour]) == (rejected, neighbour)
