import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from symspot.browser import wire

LEAVES = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False)
VALUES = st.recursive(
    LEAVES | st.text() | st.binary(), lambda inner: st.lists(inner) | st.dictionaries(st.text("abc$"), inner)
)


@given(VALUES)
def test_json_and_bytes_come_back_as_they_went(value):
    assert wire.unpack(wire.pack(value)) == value


@pytest.mark.parametrize(
    ("sent", "arrives", "kind"),
    [
        (np.array([1 + 2j, 3 - 4j])[::-1], [3, -4, 1, 2], np.float64),
        (np.array([[1, 2], [3, 4]], np.int64).T, [1, 3, 2, 4], np.int32),
        (np.array([0.5], np.float32), [0.5], np.float32),
        (np.zeros(0), [], np.float64),
    ],
)
def test_an_array_arrives_flat_and_aligned(sent, arrives, kind):
    _, array = wire.unpack(wire.pack([b"odd", sent]))
    assert (array.tolist(), array.dtype, array.flags.aligned) == (arrives, kind, True)


def test_what_the_page_could_not_read_is_refused():
    with pytest.raises(TypeError, match="set"):
        wire.pack({1})
    with pytest.raises(ValueError, match="JSON"):
        wire.pack(float("nan"))
