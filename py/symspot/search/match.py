"""One place where a symbol stands."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from symspot.geometry.arrays import Box
from symspot.geometry.overlap import overlaps
from symspot.geometry.pose import Pose
from symspot.ink.segments import Ink

Status = Literal["match", "review"]


@dataclass(frozen=True)
class Match:
    """A "match" is counted, and a "review" is only offered. `box` is in the file's own coordinates."""

    sheet: int
    box: Box
    score: float  # from 0 to 1
    status: Status
    design: int  # equal for copies of one drawn design at one size
    pose: Pose  # lays `model` on the sheet
    model: Ink = field(repr=False, compare=False)  # what was searched for, shared by all its matches
    name: str = ""  # from a library
    text: str = ""  # live text inside the symbol
    doubt: str = ""  # why it is only offered, in words for the user

    @property
    def rotation(self) -> float:
        """Degrees anticlockwise as displayed, after mirroring left to right."""
        return self.pose.rotation

    @property
    def scale(self) -> float:
        return self.pose.scale

    @property
    def mirrored(self) -> bool:
        return self.pose.mirrored


def elsewhere(matches: list[Match], taken: Sequence[Match], overlap: float = 0.5) -> list[Match]:
    """Those of `matches` that do not stand where one of the counted among `taken` does, by intersection over union."""
    counted = [match for match in taken if match.status == "match"]
    pairs = overlaps([match.box for match in matches], [match.box for match in counted], overlap)
    clashes = {one for one, other in zip(*pairs, strict=True) if matches[one].sheet == counted[other].sheet}
    return [match for index, match in enumerate(matches) if index not in clashes]
