import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from versemill import InputError
from versemill.common.catalog.numbers import read_numbers


def read(*cells, whole=False):
    return read_numbers(pa.chunked_array([cells], pa.string()), "size", whole)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1.5", "-2e3"], [1.5, -2000]),
        (["1,5", "−6,242", "1.234,5", "2.000"], [1.5, -6.242, 1234.5, 2000]),
        (["1,234", "2.5"], [1234, 2.5]),
        (["1,234", "1,000,000"], [1234, 1e6]),
        ([" 45% ", "1 234", "1'000"], [45, 1234, 1000]),
        (["0,125", "１２", "1\u00a0000"], [0.125, 12, 1000]),
    ],
)
def test_spellings(cells, values):
    assert read(*cells).values.tolist() == values


def test_missing_is_not_unreadable():
    values, unreadable = read(None, "N/A", "fast", "inf", "1")
    assert np.isnan(values[:4]).all()
    assert unreadable.tolist() == [False, False, True, True, False]


def test_a_comma_that_could_be_either():
    with pytest.raises(InputError, match="size has 1,234, which may mean thousands or decimals"):
        read("1,234", "7")
    with pytest.raises(InputError, match="thousands or decimals"):
        read(*["120,005"] * 50)
    assert read("1,234", "Blue", "Red").unreadable.sum() == 2
    assert read("1,234", "7", whole=True).values.tolist() == [1234, 7]


@given(st.lists(st.integers(-(10**9), 10**9), min_size=1), st.sampled_from([",.", ".,", " ,"]))
def test_every_convention_reads_back(cents, marks):
    table = str.maketrans(",.", marks)
    cells = [f"{one / 100:,.2f}".translate(table) for one in cents]
    assert read(*cells).values.tolist() == [one / 100 for one in cents]
