"""More poses for a scan, where lines run into their neighbours and corners wander."""

from collections.abc import Iterator

import numpy as np

from symspot.geometry.pose import Poses
from symspot.search.exact.proposals import ALL_ROUND, BOTH_ENDS, SHAPE_SLACK, Laying, Proposer
from symspot.search.exact.scope import Scope
from symspot.search.preparing.anchors import LINE_LIKE, ROUND, Anchors
from symspot.search.preparing.faces import faces_of

MOST_FACES = 5  # of the template, the largest first: a wire or a label seldom spoils them all
SMALLEST_FACE = 0.1  # diameters: a smaller one fixes a pose too loosely
SLIMNESS_SLACK = 1.5  # times the slack for proportions, as for other anchors
MOST_LINES = 4  # of the template, the longest first, whose ends are tried
SHORTEST_LINE = 0.7  # of the template's line, for one on the sheet: a junction may have cut it


class ScanProposer(Proposer):
    def batches(self, scope: Scope) -> Iterator[Poses]:
        yield from super().batches(scope)
        yield from self._face_on_face(scope)
        yield from self.end_on_end(scope)
        # A box cuts lines where the sheet has no corner, so no anchor may lead back to the example itself.
        yield Poses.of([self.template.frame.inverse()])

    def _face_on_face(self, scope: Scope) -> Iterator[Poses]:
        faces = faces_of(self.landmarks.strokes.ink).sized(SMALLEST_FACE, np.inf)[-MOST_FACES:]
        for face in (faces[n : n + 1] for n in range(len(faces))):
            laying = Laying.of(face, ALL_ROUND if face.slimness[0] < 2 * ROUND else BOTH_ENDS)
            yield from laying.poses(self.sheet, self._like_faces(face, scope), scope, self.template.ink.grain)

    def _like_faces(self, face: Anchors, scope: Scope) -> Anchors:
        likes = self.sheet.faces.sized(face.size[0] * scope.least, face.size[0] * scope.most)
        slack = SHAPE_SLACK + self.sheet.ink.grain / likes.size
        as_slim = np.abs(likes.slimness - face.slimness) < SLIMNESS_SLACK * slack
        return likes[as_slim & (np.abs(likes.winding - face.winding) < slack)]

    def end_on_end(self, scope: Scope) -> Iterator[Poses]:
        """A line that runs on into a wall has only one end of its own. Where the size is known, that is enough."""
        anchors = self.landmarks.anchors
        lines = anchors[anchors.slimness >= LINE_LIKE][-MOST_LINES:]
        for diameter in scope.likely:
            for line in (lines[n : n + 1] for n in range(len(lines))):
                half_length, ways = line.size[0] * diameter, Laying.of(line, BOTH_ENDS).ways
                likes = self.sheet.lines.sized(SHORTEST_LINE * half_length, np.inf)
                axis = np.append(likes.axis, -likes.axis)
                own_axis = axis * (half_length / np.abs(axis))  # of the template's line, laid back from each end
                centre = np.tile(likes.centre, 2) + axis - own_axis
                a, b = np.outer(ways.a, own_axis), np.outer(ways.b, own_axis) + centre
                yield Poses(a.ravel(), b.ravel(), np.repeat(ways.mirrored, len(own_axis)))
