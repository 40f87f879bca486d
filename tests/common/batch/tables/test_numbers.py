import csv
import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from versemill import InputError
from versemill.common.batch.tables.batches import concatenate, good_rows
from versemill.common.batch.tables.layout import OTHER, Layout
from versemill.common.batch.tables.numbers import read_numbers
from versemill.common.batch.tables.readers.read import read_sources
from versemill.common.batch.tables.readers.sources import find_sources

LAYOUT = Layout(
    {name: [name] for name in ("id", "size", "plays")},
    ["id"],
    1000,
    numbers=["size", "plays", OTHER],
    counts=["plays"],
)


def table_of(path):
    return concatenate(list(read_sources(find_sources([str(path)]), LAYOUT, "utf-8")))


@pytest.fixture
def read(tmp_path):
    def read(cells, name="size", separator=",", beside="x"):
        with (tmp_path / "a.csv").open("w", encoding="utf-8", newline="") as file:
            rows = [[f"item{n}", cell, beside] for n, cell in enumerate(cells)]
            csv.writer(file, delimiter=separator).writerows([["id", name, "other"], *rows])
        return read_numbers(table_of(tmp_path / "a.csv")[name])

    return read


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1.5", "-2e3"], [1.5, -2000]),
        (["1,5", "−6,242", "1.234,5", "2.000"], [1.5, -6.242, 1234.5, 2000]),
        (["1,234", "2.5"], [1234, 2.5]),
        (["1,234", "1,000,000"], [1234, 1e6]),
        (["1.234", "1.000.000"], [1234, 1e6]),
        (["1.250", "7"], [1.25, 7]),
        ([" 45% ", "1 234", "1'000", "1 000 000"], [45, 1234, 1000, 1e6]),
        (["0,125", "１２", "1\u00a0000"], [0.125, 12, 1000]),
        (["$1.29", "-$0.99", "$1,200", "5"], [1.29, -0.99, 1200, 5]),
        (["1,29 €", "1.200 €"], [1.29, 1200]),
        (["210 s", "95s", "90 s"], [210, 95, 90]),
        (["210s", "95s", "90s"], [210, 95, 90]),
        (["-6.2 dB", "-11 DB"], [-6.2, -11]),
        (["1 play", "12 plays"], [1, 12]),
        (["3:30", "1:00:05"], [210, 3605]),
    ],
)
def test_spellings(read, cells, values):
    assert read(cells).values.tolist() == values


def test_missing_is_not_unreadable(read):
    values, unreadable = read(["", "N/A", "fast", "inf", "1"])
    assert all(map(math.isnan, values[:4]))
    assert unreadable.tolist() == [False, False, True, True, False]


@pytest.mark.parametrize("cells", [["5A", "8B"], ["80s", "90s", "2000s"], ["1,234", "Blue", "Red"]])
def test_categories_stay_as_typed(read, tmp_path, cells):
    read(cells)
    assert table_of(tmp_path / "a.csv")["size"].to_pylist() == cells


@pytest.mark.parametrize(
    ("cells", "options", "message"),
    [
        (["7", "1,234"], {}, "a.csv: size has 1,234 in line 3, which may mean thousands or"),
        (["120,005"] * 50, {}, "thousands or decimals"),
        (["1.250", "7"], {"separator": ";"}, "thousands or decimals"),
        (["1.250", "7"], {"name": "plays"}, "thousands or decimals"),
        (["1,250", "1,5", "1.5"], {}, "thousands or decimals"),
        (["210 s", "3 min"], {}, "210 s in line 2 and 3 min in line 3: give it one unit"),
        (["$1", "2 €"], {}, "one unit"),
    ],
)
def test_what_could_be_either_is_refused(read, cells, options, message):
    with pytest.raises(InputError, match=message):
        read(cells, **options)


def test_counts_are_whole(read):
    assert read(["1,234", "7"], "plays").values.tolist() == [1234, 7]
    assert read(["1.250", "7"], "plays", ";").values.tolist() == [1250, 7]
    assert read(["1.250", "0.5"], "plays", ";").values.tolist() == [1.25, 0.5]


def test_another_column_may_show_the_style(read):
    assert read(["1.250", "7"], separator=";", beside="0,5").values.tolist() == [1250, 7]
    assert read(["1.250", "7"], separator=";", beside="0.5").values.tolist() == [1.25, 7]


def test_a_typed_number_is_never_in_doubt(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps([{"id": 1, "plays": n} for n in (1.125, 7)]))
    assert read_numbers(table_of(tmp_path / "a.json")["plays"]).values.tolist() == [1.125, 7]


@pytest.mark.parametrize(("last", "value"), [("1,5", 4.234), ("1.5", 4234), ("7", 4234)])
def test_a_long_column_has_one_reading(read, last, value):
    values = read(["4,234", "7"] * 12_000 + [last], beside="x" * 100).values
    assert set(values[:-1]) == {value, 7}


@given(st.lists(st.integers(-(10**9), 10**9), min_size=1), st.sampled_from([",.", ".,", " ,"]))
def test_every_convention_reads_back(read, cents, marks):
    table = str.maketrans(",.", marks)
    cells = [f"{one / 100:,.2f}".translate(table) for one in cents]
    assert read(cells).values.tolist() == [one / 100 for one in cents]


@pytest.mark.parametrize(
    ("rows", "kept"),
    [
        ("a,1,pop\nb,2,rap\nTotal,3,", "a b"),
        ("a,1,pop\nSubtotal,1,\nb,2,rap\n\nGRAND TOTAL:,$3.00,\nAverage,1.5,\n\n", "a b"),
        ("a,1,pop\n,Summe,1", "a"),
        ("Total,1,\nb,2,rap", "Total b"),
        ("a,1,pop\nTotal,2,soul", "a Total"),
    ],
)
def test_a_row_of_totals_is_rejected(tmp_path, rows, kept):
    (tmp_path / "a.csv").write_text("id,size,genre\n" + rows)
    table = table_of(tmp_path / "a.csv")
    assert good_rows(table)["id"].to_pylist() == kept.split()
    assert len(table) == len(list(filter(None, rows.split("\n"))))
