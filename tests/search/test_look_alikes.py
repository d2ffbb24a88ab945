"""What is not a copy is not counted, and what nearly is gets offered."""

import pytest

import symspot
from symspot.search.exact.difference import difference
from symspot.search.exact.verdict import OTHER_TEXT
from tests.search.planting import (
    DOOR,
    FLAG,
    LETTERS,
    RING,
    SOCKET,
    arc,
    dashed,
    drawing,
    line,
    paths,
    placed,
    rectangle,
    search,
    which,
)

AND = [line(15 - 15j, -15j, 15j, 15 + 15j), arc(15, 15, -90, 90, 24)]
CELL = [rectangle(0j, 40 + 20j)]
PAIRS = {
    "a tick": (SOCKET, [line(-8 - 18j, 8 - 18j)]),
    "a cross": (RING, [line(-15, 15), line(-15j, 15j)]),
    "a dot in the middle": (RING, [arc(0, 4)]),
    "a line off the middle": (RING, [line(-8 + 9j, 8 + 9j)]),
    "a bubble": (AND, [arc(33.5, 3.5)]),
    "prongs": (RING, [line(-6 - 26j, -6 + 13.7j), line(6 - 26j, 6 + 13.7j)]),
}


@pytest.mark.parametrize("detail", PAIRS)
def test_a_symbol_is_told_from_a_richer_one_and_the_other_way_round(detail):
    poor, more = PAIRS[detail]
    copies = [placed(symbol, 200 * n, 90 * n) for n, symbol in enumerate([poor] * 3 + [poor + more] * 3)]
    plan = drawing(*copies)
    assert which(search(plan, copies[0]), copies) == [0, 1, 2]
    assert which(search(plan, copies[3]), copies) == [3, 4, 5]


def test_a_door_is_not_half_of_a_double_door_nor_part_of_a_wider_swing():
    double = placed(DOOR, 400) + placed(DOOR, 480, mirrored=True)
    wider = placed([DOOR[0], arc(0, 40, -90, 45, 18)], 700)
    copies = [DOOR, placed(DOOR, 200, 90)]
    assert which(search(drawing(*copies, double, wider), DOOR), copies) == [0, 1]


def test_two_plates_are_not_two_sides_of_an_outline():
    plates = [line(0, 20), line(6j, 20 + 6j)]
    port = placed([line(0, 20, 26 + 3j, 20 + 6j, 6j, -6 + 3j, 0)], 400)
    copies = [plates, placed(plates, 200, 90)]
    assert which(search(drawing(*copies, port), plates), copies) == [0, 1]


def test_a_partly_hidden_copy_is_offered_with_the_difference():
    hidden = placed([line(0, 40, 40 + 30j, 30j, 20j), *FLAG[1:]], 300)
    plan = drawing(FLAG, placed(FLAG, 150), placed(FLAG, 450), hidden)
    (offered,) = [match for match in search(plan, FLAG) if match.status == "review"]
    missing, extra = difference(plan.sheets[0], offered)
    assert offered.doubt == "Part is missing"
    assert missing.box == pytest.approx((300, 0, 300, 20), abs=2)
    assert len(extra) == 0


def test_furniture_in_a_doors_swing_and_a_label_beside_it_change_nothing():
    copies = [DOOR, placed(DOOR, 200), placed(DOOR, 400)]
    stool, label = [arc(212 - 28j, 4)], placed(LETTERS["H"], 390 - 20j) + placed(LETTERS["Z"], 376 - 20j)
    assert which(search(drawing(*copies, stool, label), DOOR), copies) == [0, 1, 2]


def test_a_black_rectangle_on_a_pale_grid_is_no_cell_of_it():
    cells = [placed(CELL, 40 * x + 20j * y)[0] for x in range(8) for y in range(8)]
    copies = [placed(CELL, 80 + 40j), placed(CELL, 200 + 100j)]
    plan = drawing(paths(cells, 'stroke="#ddd"'), *copies)
    assert which(search(plan, copies[0]), copies) == [0, 1]


def test_a_filled_dot_is_not_a_ring():
    copies = [placed(RING, 100 * n) for n in range(4)]
    plan = drawing(*copies[:2], paths(copies[2] + copies[3], 'fill="black"'))
    assert which(search(plan, copies[0]), copies) == [0, 1]
    assert which(search(plan, copies[2]), copies) == [2, 3]


def test_dashed_lines_match_dashed_lines_whether_styled_or_drawn():
    swing = [arc(0, 40, -90, 0, 24)]
    copies = [placed(DOOR, 200 * n, 30 * n) for n in range(4)]
    leaves = [copy[0] for copy in copies]
    styled = paths(placed(swing, 0), 'stroke-dasharray="4 2"')
    drawn = dashed(placed(swing, 200, 30)[0], 4.9) + dashed(placed(swing, 400, 60)[0][::-1], 3.4)
    plan = drawing(leaves, styled, drawn, copies[3])
    assert which(search(plan, copies[0]), copies) == [0, 1, 2]
    assert which(search(plan, copies[1]), copies) == [0, 1, 2]


def test_live_text_in_the_body_is_part_of_the_query():
    copies = [placed(RING, 100 * n) for n in range(5)]
    texts = "".join(
        f'<text x="{100 * n}" y="5" font-size="14" text-anchor="middle" fill="black">{letter}</text>'
        for n, letter in enumerate("SSHH")
    )
    found = search(drawing(*copies, texts, '<text x="120" y="5" font-size="14" fill="black">WP</text>'), RING)
    assert which(found, copies) == [0, 1]
    assert sorted(match.text for match in found if match.doubt == OTHER_TEXT) == ["", "H", "H"]


def test_drawn_letters_are_part_of_the_query_and_others_are_offered_in_groups():
    copies = [placed(RING + LETTERS[letter], 100 * n) for n, letter in enumerate("HHZZL")]
    found = search(drawing(*copies), copies[0])
    others = sorted((match for match in found if match.doubt == OTHER_TEXT), key=lambda match: match.box)
    assert which(found, copies) == [0, 1]
    assert which(others, copies, "review") == [2, 3, 4]
    assert others[0].design == others[1].design != others[2].design


def test_scores_put_every_match_above_every_review():
    found = search(drawing(SOCKET, placed(SOCKET, 100), placed(SOCKET + PAIRS["a tick"][1], 200)), SOCKET)
    assert [match.status for match in found] == ["match", "match", "review"]
    assert isinstance(found[0], symspot.Match) and found[1].score > found[2].score


def test_a_slice_of_a_long_window_is_no_short_window():
    def window(length):
        return [rectangle(0j, length + 10j), *(line(y * 1j, length + y * 1j) for y in (3, 7))]

    copies = [window(60), placed(window(60), 200j)]
    assert which(search(drawing(*copies, placed(window(150), 400j)), copies[0]), copies) == [0, 1]


def test_a_sign_that_lacks_one_short_stroke_is_another_sign():
    switch = [arc(0, 10), line(10, 30), line(30 - 2.5j, 30 + 2.5j), line(-7 - 7j, 7 + 7j)]
    copies = [placed(switch, 100 * n) for n in range(3)]
    plainer = placed([*switch[:2], switch[3]], 400)
    assert which(search(drawing(*copies, plainer), switch), copies) == [0, 1, 2]


def test_a_label_on_a_leader_and_a_wire_to_ground_make_no_richer_symbol():
    diode = [line(-8j, 14, 8j, -8j), line(14 - 8j, 14 + 8j), line(-8, 0), line(14, 22)]
    copies = [placed(diode, 100 * n) for n in range(3)]
    leader, ground = [line(107 - 4j, 115 - 20j)], [line(222, 222 + 12j), line(216 + 12j, 228 + 12j)]
    assert which(search(drawing(*copies, leader, ground), diode), copies) == [0, 1, 2]
