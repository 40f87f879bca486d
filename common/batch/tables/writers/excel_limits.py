"""What a worksheet can hold. Excel calls a file damaged, or cuts it short, past any of these."""

from ....errors import InputError

EXCEL = ".xlsx"
MOST_ROWS = 1_048_575  # below the header
MOST_COLUMNS = 16_384
LONGEST_CELL = 32_767  # UTF-16 code units


def is_excel(out: str | None) -> bool:
    return (out or "").lower().endswith(EXCEL)


def too_large(what: str) -> InputError:
    return InputError(f"{what}: write .parquet, .csv or .jsonl in place of .xlsx")


def check_row_count(out: str | None, rows: int) -> None:
    if rows > MOST_ROWS and is_excel(out):
        raise too_large(f"the output would have more than Excel's limit of {MOST_ROWS:,} rows")
