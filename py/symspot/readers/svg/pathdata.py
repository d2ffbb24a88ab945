"""SVG path data, parsed for many paths at once, which is several times as fast as fontTools' parser in a browser."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points, spread
from symspot.readers.curves import ARC, CUBIC, LINE, MOVE, Curves

NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"

_TOKEN = re.compile(rf"{NUMBER}|[^\s,]".encode())
_ARC_RUN = re.compile(rb"[Aa][-+.,\s\deE]*")
_ARC_ARGUMENTS = re.compile(
    r"[\s,]*+".join(["", *[f"((?>{NUMBER}))"] * 3, "([01])", "([01])", *[f"((?>{NUMBER}))"] * 2]).encode()
)

# Each letter is read as a multiple of a number that no drawing holds, so that all tokens fit one array of floats.
_LETTER = 1e300
_AS_NUMBER = {bytes([code]): (code + 1) * _LETTER for code in range(256) if not bytes([code]).isdigit()}
_NEXT_PATH = "\0"  # cannot occur in XML
_ARITY = np.full(256, -1)
for _letter, _count in zip("MLHVCSQTAZ", (2, 2, 1, 1, 6, 4, 4, 2, 7, 0), strict=True):
    _ARITY[[ord(_letter), ord(_letter.lower())]] = _count
_MOST_ARGUMENTS = int(_ARITY.max())
_LOWER_CASE = 32  # the bit that marks a relative command


def parse_paths(paths: Sequence[str]) -> tuple[Curves, Bools, Bools]:
    """One shape for each string, with which steps close a path, and which strings hold an error.

    As in a browser, a path is drawn up to its first error.
    """
    values = _tokens(paths)
    owner, letter, at, damaged = _commands(values, len(paths))
    values = np.append(values, np.zeros(_MOST_ARGUMENTS))  # lets a short command be read as the longest
    relative = (letter & _LOWER_CASE > 0) & (np.diff(owner, prepend=-1) == 0)
    last_pair = at + _ARITY[letter] - 2
    letter &= ~_LOWER_CASE
    is_ = {name: letter == ord(name) for name in "MHVCSQTAZ"}

    end = _ends(values, last_pair, relative, is_)
    start = np.roll(end, 1)
    first, second = _controls(values, at, start, end, relative, is_)
    verb = np.where(is_["M"], MOVE, np.where(is_["C"] | is_["S"] | is_["Q"] | is_["T"], CUBIC, LINE))
    sweep = np.zeros(len(verb))
    arc = np.flatnonzero(is_["A"] & (start != end) & (values[at] != 0) & (values[at + 1] != 0))
    verb[arc] = ARC
    first[arc], second[arc], sweep[arc] = _arcs(start[arc], end[arc], *(values[at[arc] + n] for n in range(5)))

    # Drawing on after a close begins a new path at the same point.
    again = np.flatnonzero(np.roll(is_["Z"], 1) & ~is_["M"] & ~is_["Z"])
    steps = np.insert(np.arange(len(verb)), again, again - 1)
    verb = np.insert(verb, again, MOVE)
    curves = Curves(owner[steps], verb, end[steps], first[steps], second[steps], sweep[steps], len(paths))
    return curves, np.insert(is_["Z"], again, False), damaged


def fewest_segments(data: str) -> float:
    """A lower bound that is quick to find: by the letters, or by the numbers."""
    return max(len(re.findall("(?i)[lhvcsqta]", data)), len(re.findall(NUMBER, data)) / _MOST_ARGUMENTS)


def _tokens(paths: Sequence[str]) -> Floats:
    text = _ARC_RUN.sub(_spaced_arcs, (_NEXT_PATH + _NEXT_PATH.join(paths)).encode())
    tokens = _TOKEN.findall(text)
    numbers: Iterator[Any] = map(_AS_NUMBER.get, tokens, tokens)
    return np.fromiter(map(float, numbers), np.float64, len(tokens))


def _spaced_arcs(run: re.Match[bytes]) -> bytes:
    """An arc's flags need no space after them, so "011" may be three numbers."""
    text, words, at = run[0], [run[0][:1]], 1
    while arguments := _ARC_ARGUMENTS.match(text, at):
        words += arguments.groups()
        at = arguments.end()
    return b" ".join([*words, b"?" if text[at:].strip(b" \t\r\n,") else b""])


def _commands(values: Floats, count: int) -> tuple[Ints, Ints, Ints, Bools]:
    """Each command's path, its letter and where its arguments start, with repeats spelt out. Then the damaged paths."""
    at = np.flatnonzero(values >= _LETTER)
    letter = np.rint(np.minimum(values[at] / _LETTER, 256)).astype(np.intp) - 1
    given = np.diff(at, append=len(values)) - 1
    begins = letter == ord(_NEXT_PATH)
    owner = np.minimum(np.cumsum(begins) - 1, count - 1)
    arity = _ARITY[letter]
    repeats = np.where(arity > 0, given // np.maximum(arity, 1), arity == 0)
    repeats[np.roll(begins, 1) & (letter & ~_LOWER_CASE != ord("M"))] = 0
    wrong = (given != repeats * arity) | ((repeats == 0) & ~begins)
    errors_before = np.cumsum(wrong) - wrong
    repeats[errors_before > np.maximum.accumulate(np.where(begins, errors_before, 0))] = 0

    run, rank = spread(repeats)
    letters = letter[run]
    letters[(rank > 0) & (letters & ~_LOWER_CASE == ord("M"))] -= ord("M") - ord("L")
    return owner[run], letters, at[run] + 1 + rank * arity[run], np.bincount(owner[wrong], minlength=count) > 0


def _ends(values: Floats, last_pair: Ints, relative: Bools, is_: dict[str, Bools]) -> Points:
    """Where each command leaves the pen. `is_` marks the commands of each capital letter."""
    x = np.where(is_["V"] | is_["Z"], 0, values[last_pair + is_["H"]])
    y = np.where(is_["H"] | is_["Z"], 0, values[last_pair + 1])
    index = np.arange(len(relative))
    head = np.maximum.accumulate(np.where(is_["M"], index, 0))
    before = np.where(is_["Z"], head, index - 1)
    end = np.empty(len(relative), complex)
    end.real = _summed(x, np.where(relative | is_["V"] | is_["Z"], before, -1))
    end.imag = _summed(y, np.where(relative | is_["H"] | is_["Z"], before, -1))
    end[is_["Z"]] = end[head[is_["Z"]]]
    return end


def _controls(
    values: Floats, at: Ints, start: Points, end: Points, relative: Bools, is_: dict[str, Bools]
) -> tuple[Points, Points]:
    """The two control points of each curve as a cubic. S and T mirror the last one of the curve before."""

    def point(steps: Bools, argument: int) -> Points:
        place = at[steps] + argument
        return values[place] + 1j * values[place + 1] + np.where(relative[steps], start[steps], 0)

    first, second = start.copy(), end.copy()
    first[is_["C"]], second[is_["C"]], second[is_["S"]] = point(is_["C"], 0), point(is_["C"], 2), point(is_["S"], 0)
    smooth = np.flatnonzero(is_["S"] & np.roll(is_["C"] | is_["S"], 1))
    first[smooth] = 2 * start[smooth] - second[smooth - 1]
    quadratic = is_["Q"] | is_["T"]
    first[is_["Q"]] = point(is_["Q"], 0)
    for step in np.flatnonzero(is_["T"] & np.roll(quadratic, 1)).tolist():
        first[step] = 2 * start[step] - first[step - 1]
    control = first[quadratic]
    first[quadratic], second[quadratic] = (start[quadratic] + 2 * control) / 3, (end[quadratic] + 2 * control) / 3
    return first, second


def _summed(value: Floats, parent: Ints) -> Floats:
    """Each value plus those of all its ancestors, by doubling. A root's parent is -1."""
    active = np.flatnonzero(parent >= 0)
    while len(active):
        above = parent[active]
        value[active] += value[above]
        parent[active] = parent[above]
        active = active[parent[active] >= 0]
    return value


def _arcs(
    start: Points, end: Points, rx: Floats, ry: Floats, degrees: Floats, large: Floats, clockwise: Floats
) -> tuple[Points, Points, Floats]:
    """Arcs in the form of `Curves`. See SVG 2, appendix B.2.4: the work is done where the ellipse is a unit circle."""
    axis = np.exp(1j * np.radians(degrees))
    half = (start - end) / 2 / axis
    half = half.real / np.abs(rx) + 1j * half.imag / np.abs(ry)
    growth = np.maximum(np.abs(half), 1)
    half, rx, ry = half / growth, np.abs(rx) * growth, np.abs(ry) * growth
    reach = np.minimum(np.abs(half), 1)
    centre = np.where(large == clockwise, 1j, -1j) * half / reach * np.sqrt(1 - reach * reach)
    sweep = np.where(large > 0, 2 * np.pi - 2 * np.arcsin(reach), 2 * np.arcsin(reach))

    def stretched(z: Points) -> Points:
        oval: Points = (z.real * rx + 1j * z.imag * ry) * axis
        return oval

    return (start + end) / 2 + stretched(centre), stretched(1j * (half - centre)), np.where(clockwise, sweep, -sweep)
