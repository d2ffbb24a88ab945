"""One place where a symbol stands."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from symspot.geometry.arrays import Box
from symspot.geometry.overlap import overlaps
from symspot.geometry.pose import Pose
from symspot.ink.segments import Ink

SAME_BOX = 0.8  # intersection over union, for two matches of the same ink
SAME_PLACE = 0.5  # the same, for two that claim one place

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
    model: Ink = field(compare=False)  # what was searched for, shared by all its matches
    name: str = ""  # from a library
    text: str = ""  # live text inside the symbol
    doubt: str = ""  # why it is only offered, in words for the user

    def __repr__(self) -> str:
        shown = "sheet", "box", "score", "status", "rotation", "scale", "mirrored", "design"
        named = [*shown, *(name for name in ("name", "text", "doubt") if getattr(self, name))]
        return f"Match({', '.join(f'{name}={getattr(self, name)!r}' for name in named)})"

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


def counted(matches: Sequence[Match]) -> list[Match]:
    return [match for match in matches if match.status == "match"]


def elsewhere(matches: Sequence[Match], taken: Sequence[Match], least: float = SAME_PLACE) -> list[Match]:
    """Those of `matches` that overlap none of `taken` by `least`, as intersection over union."""
    free = []
    for number in sorted({match.sheet for match in matches}):
        here, others = ([match for match in some if match.sheet == number] for some in (matches, taken))
        clashes = set(overlaps([match.box for match in here], [match.box for match in others], least)[0].tolist())
        free += [match for index, match in enumerate(here) if index not in clashes]
    return free


def renumbered(matches: Sequence[Match]) -> list[Match]:
    """With their designs numbered from 0, in order. A search names them by size, so that all its sheets agree."""
    numbers = {design: number for number, design in enumerate(dict.fromkeys(match.design for match in matches))}
    return [
        match if numbers[match.design] == match.design else replace(match, design=numbers[match.design])
        for match in matches
    ]
