"""What makes another sign of a sign, although it lies outside its outline.

Most ink out there is a wall, a wire or a label. These two kinds are not: a limb that ends in the open, such as a
valve's handwheel, and a pair of small arrows, which says that a diode gives light.
"""

import numpy as np

from symspot.geometry.arrays import Bools, Ints, components, sums
from symspot.ink.strokes import strokes_of
from symspot.search.exact.landmarks import lead_ends
from symspot.search.exact.overlay import Overlay
from symspot.search.exact.visits import Visits

# Lengths, in diameters of the template.
LIMB_REACH = 1.3  # from the centre: a wire or a leader goes further
SHORTEST_LIMB = 0.3  # in all its strokes: less is a stub of a wire
CONTACT = 0.05  # the widest place in which a limb joins the sign; a shared side is wider
ARROW_REACH = 0.4  # from the outline to an arrow's middle
ARROW_SIZES = (0.03, 0.25)  # radii of gyration

LONGEST_LIMB = 0.8  # of the template's ink: with more, it may be a copy that touches this one
MOST_STROKES = 24  # unexplained at a place: among more, nothing ends in the open
MOST_SEGMENTS = MOST_STROKES**2  # within a limb's reach, for the same reason
ALIKE = 0.1  # relative, between the second moments of two arrows, which hold both size and slant


def limbs(visits: Visits) -> tuple[Ints, Ints]:
    """Pairs (pose, stroke) of the limbs at the places of some visits."""
    stroke, pose = _strokes_around(visits.overlay, _with_free_stems(visits))
    if not len(pose):
        return pose, stroke
    around = Visits.of(visits.overlay, stroke, pose)[0]
    marks_on, stem = around.template.touches(around.marks, around.tolerance).sum(axis=0), _stems(around)
    clump, count = _clumps(around, marks_on < len(around.marks)), len(stem)

    def any_in_clump(values: Bools) -> Bools:
        return (sums(clump, values, count) > 0)[clump]

    contact = np.where(around.on[0], around.marks[0], np.where(around.on[1], around.marks[1], around.middle))
    root = np.full(count, np.inf, complex)
    root[clump[stem]] = contact[stem]
    joins_elsewhere = (around.on.any(axis=0) | around.crosses) & (np.abs(contact - root[clump]) > CONTACT)
    length = sums(clump, around.lengths, count)[clump]
    limb = any_in_clump(stem) & ~any_in_clump(joins_elsewhere | (marks_on > 1) | (around.farthest > LIMB_REACH))
    limb &= (length > SHORTEST_LIMB) & (length < LONGEST_LIMB * around.template.length)
    limb &= (np.bincount(clump)[clump] > 1) | around.crosses  # one line that only starts here may be a leader
    if limb.any():  # what hangs on a lead is a wire
        leads = lead_ends(strokes_of(around.template.ink), around.template)
        limb &= np.abs(root[clump] - leads[:, None]).min(axis=0, initial=np.inf) > CONTACT
    return around.pose[limb], around.stroke[limb]


def _stems(visits: Visits) -> Bools:
    """Straight strokes that stand on the template or cross it."""
    stem: Bools = ~visits.curved & (visits.farthest < LIMB_REACH) & ((visits.on[0] ^ visits.on[1]) | visits.crosses)
    return stem


def _with_free_stems(visits: Visits) -> Ints:
    """The poses with a stem that leaves the outline, and does not end on a long stroke. Most have none."""
    uncrowded = np.bincount(visits.pose)[visits.pose] <= MOST_STROKES
    end, stem = np.nonzero(~visits.on & _stems(visits) & visits.leaves & uncrowded)
    if not len(stem):
        return stem
    asker, met = _met_by(visits, end, stem)
    long = visits.strokes.lengths[met] > 2 * LIMB_REACH * visits.scale[stem[asker]]
    free = np.bincount(stem, minlength=len(visits.pose)) > 0
    free[stem[asker[long]]] = False
    return np.flatnonzero(np.bincount(visits.pose[free]))


def _met_by(visits: Visits, end: Ints, visit: Ints) -> tuple[Ints, Ints]:
    """Pairs (index, stroke) of the strokes that lie at one end of each of some visits."""
    tips = visits.strokes.marks[end, visits.stroke[visit]]
    asker, segment, _ = visits.overlay.sheet.index.near(tips, (visits.tolerance * visits.scale)[visit])
    return asker, visits.strokes.stroke[segment]


def _strokes_around(overlay: Overlay, poses: Ints) -> tuple[Ints, Ints]:
    """Pairs (stroke, pose), with repeats, of all that lies within a limb's reach."""
    if not len(poses):
        return poses, poses
    sheet, centre, reach = overlay.sheet, overlay.poses.b[poses], LIMB_REACH * overlay.poses.scale[poses] * (1 + 1j)
    at, segment = sheet.index.in_boxes(centre - reach, centre + reach)
    uncrowded = np.bincount(at)[at] <= MOST_SEGMENTS
    return sheet.strokes.stroke[segment[uncrowded]], poses[at[uncrowded]]


def _clumps(around: Visits, loose: Bools) -> Ints:
    """Equal numbers for `loose` strokes that hang together away from the template, each ending on another."""
    end, visit = np.nonzero(~around.on & loose & (np.abs(around.marks[:2]) < LIMB_REACH))
    asker, met = _met_by(around, end, visit)
    other, found = around.find(met, around.pose[visit[asker]])
    joined = found & loose[other]
    return components(len(loose), visit[asker[joined]], other[joined])


def arrow_pairs(overlay: Overlay, poses: Ints) -> tuple[Ints, Ints]:
    """Pairs (pose, stroke), for those of some poses that have two equal arrows beside them."""
    arrows, frame = overlay.sheet.arrows, overlay.poses
    if len(arrows.stroke) < 2 or not len(poses):
        return poses[:0], poses[:0]
    at, arrow, _ = arrows.index.near(frame.b[poses], frame.scale[poses] * (0.5 + ARROW_REACH))
    if len(at) < 2:
        return poses[:0], poses[:0]
    pose, figures = poses[at], arrows.figures[arrow]
    middle, size = frame.undo(pose, figures.centre), figures.radius / frame.scale[pose]
    beside = (overlay.template.hull.depth(middle) > -ARROW_REACH) & (ARROW_SIZES[0] < size) & (size < ARROW_SIZES[1])
    kept = np.flatnonzero(beside & ~overlay.template.touches(middle, 2 * overlay.template.cell))
    kept = kept[np.lexsort((size[kept], pose[kept]))]
    one, other = kept[:-1], kept[1:]
    pair = (pose[one] == pose[other]) & (np.abs(figures.lean[one] / figures.lean[other] - 1) < ALIKE)
    both = np.append(one[pair], other[pair])
    return pose[both], arrows.stroke[arrow[both]]
