import datetime
from decimal import Decimal

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from harness import SAMPLE
from versemill import Client, InputError
from versemill.common.batch.tables.readers.results import read_result
from versemill.common.batch.tables.writers.formats import write_tables

ROWS = 1_048_575


def written(tmp_path, table):
    write_tables([table[:1], table[1:]], table.schema, path := tmp_path / "a.xlsx", ".xlsx")
    return path


def read_back(tmp_path, table):
    types = {field.name: str(field.type) for field in table.schema}
    return read_result(str(written(tmp_path, table)), types)


def test_text_is_text_and_numbers_are_numbers(tmp_path):
    texts = ["=1+1", "007", "1e5", "#N/A", "TRUE", "'tis", " <r>a & b</r> ", "a\r\nb"]
    sheet = openpyxl.load_workbook(written(tmp_path, pa.table({"=name": texts}))).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"]] == [
        (text, "s") for text in ["=name", *texts]
    ]
    row = [10**15 - 1, 2**63 - 1, -1.5, float("nan"), float("inf"), True, Decimal("1.25")]
    row += [datetime.date(1999, 1, 2), ["é", "b"], None]
    table = pa.table({str(index): [cell] for index, cell in enumerate(row)})
    _, cells = openpyxl.load_workbook(written(tmp_path, table)).active.values
    assert cells == (
        *(10**15 - 1, str(2**63 - 1), -1.5, None, "inf", True, 1.25),
        *("1999-01-02", '["é","b"]', None),
    )


PIECES = st.sampled_from(["_", "x000D", "x005F", "\x01", "\x00", "\r", "\uffff", "&", "]]>"])
TEXTS = st.lists(PIECES | st.characters(codec="utf-8"), min_size=1, max_size=8).map("".join)


@given(st.lists(st.tuples(TEXTS, st.floats(allow_nan=False), st.integers(-(2**63), 2**63 - 1))))
@example([("_x000D_x000A_", 0.1 + 0.2, 0), ("_x000D\x01", 1e300, 10**15)])
def test_what_is_written_reads_back(tmp_path, rows):
    columns = [[row[index] for row in rows] for index in range(3)]
    columns.append([[text] for text in columns[0]])
    types = {"text": pa.string(), "x": pa.float64(), "n": pa.int64(), "list": pa.list_(pa.string())}
    frame = read_back(tmp_path, pa.table(columns, schema=pa.schema(types)))
    assert [list(cells) for _, cells in frame.items()] == columns


def test_columns_past_z_and_empty_rows(tmp_path):
    frame = read_back(tmp_path, pa.table({f"c{n}": [n, None] for n in range(710)}))
    assert list(frame.iloc[0]) == list(range(710)) and frame.iloc[1].isna().all()


def test_limits_of_cells_and_columns(tmp_path):
    longest = "é" * 32_765 + "🎵"
    assert read_back(tmp_path, pa.table({"text": [longest]})).text[0] == longest
    with pytest.raises(InputError, match=r"text of id 7 has 32,768 characters.*\.parquet"):
        written(tmp_path, pa.table({"id": [7], "text": [longest + "a"]}))
    with pytest.raises(InputError, match="16,384 columns"):
        written(tmp_path, pa.table({str(n): [n] for n in range(16_385)}))


def test_too_many_rows_are_refused_before_a_run_starts(tmp_path):
    pq.write_table(pa.table({"lyrics": pa.repeat("la", ROWS + 1)}), tmp_path / "a.parquet")
    (tmp_path / "groups.csv").write_text("word,rhyme,kind\ncat,hat,perfect\n")
    client, out = Client(), tmp_path / "a.xlsx"
    with pytest.raises(InputError, match=r"1,048,575 rows.*\.csv"):
        client.submit("score", catalog=tmp_path / "a.parquet", out=out)
    with pytest.raises(InputError, match="1,048,575 rows"):
        client.submit("pairs", groups=tmp_path / "groups.csv", rows=ROWS + 1, out=out)
    assert not client.runs() and not out.exists()


def test_scores_as_a_workbook(tmp_path):
    client, out = Client(), tmp_path / "scores.xlsx"
    settings = {"catalog": SAMPLE, "detail": True, "by": "section", "limit": 3, "workers": 1}
    wanted = client.submit("score", out=tmp_path / "scores.jsonl", **settings).result()
    found = client.submit("score", out=out, **settings).result()
    empty = {"notes": None}  # An empty text is an empty cell.
    wanted, found = (one.assign(**empty).fillna(pd.NA) for one in (wanted, found))
    pd.testing.assert_frame_equal(found, wanted)

    before, long_song = out.read_bytes(), pd.DataFrame({"lyrics": ["on and on we go\n" * 3000]})
    run = client.submit("score", catalog=long_song, detail=True, out=out, workers=1)
    with pytest.raises(InputError, match="text_lines of id 1"):
        run.wait()
    assert out.read_bytes() == before
    assert not run.status().steps[0].stages[-1].parts
