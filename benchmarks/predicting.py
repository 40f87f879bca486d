"""`predict` on a million rows, beside a tenth of them.

Usage: predicting.py MODEL TABLE.csv
"""

import json
import sys
import tempfile
from pathlib import Path

import pandas as pd
from timing import timed

if __name__ == "__main__":
    table, figures = pd.read_csv(sys.argv[2], dtype=str), {}
    for rows in (100_000, 1_000_000):
        with tempfile.TemporaryDirectory() as name:
            source, out = Path(name, "rows.csv"), Path(name, "out.parquet")
            table.sample(rows, replace=True, random_state=0).to_csv(source, index=False)
            timing = timed("predict", sys.argv[1], source, "-o", out, store=Path(name, "store"))
            figures[rows] = timing._asdict()
    print(json.dumps(figures))
