"""Reads parts' receipts. On S3 each is a round trip, so the scheduler asks for many at once."""

from collections.abc import Iterable

from ..common.batch.job.job import Receipt
from ..common.batch.storage.bulk import read_many
from ..common.batch.storage.paths import files_under, is_draft

RECEIPT = "receipt.json"


def parse_receipt(key: str, content: bytes | None) -> Receipt | None:
    """None unless it is that part's, and undamaged."""
    receipt = Receipt.parse(content, f"the receipt of part {key}") if content else None
    return receipt if receipt and receipt.key == key and receipt.is_whole else None


def read_receipts(work_folder: str, keys: Iterable[str]) -> dict[str, bytes]:
    paths = {f"{work_folder}/{key}/{RECEIPT}": key for key in keys}
    return {paths[path]: content for path, content in read_many(list(paths)).items()}


def part_files(work_folder: str, key: str) -> dict[str, int]:
    """The names and sizes that a receipt lists."""
    found = files_under(f"{work_folder}/{key}").items()
    return {name: info["size"] for name, info in found if name != RECEIPT and not is_draft(name)}


def has_its_files(work_folder: str, receipt: Receipt) -> bool:
    return receipt.files.items() <= part_files(work_folder, receipt.key).items()


class EarlierParts:
    """The parts that a work folder holds at this moment, from one listing."""

    def __init__(self, work_folder: str) -> None:
        self._sizes = {name: info["size"] for name, info in files_under(work_folder).items()}
        places = (name.partition("/") for name in self._sizes)
        keys = (key for key, _, name in places if name == RECEIPT)
        self._receipts = read_receipts(work_folder, keys)

    def receipt(self, key: str) -> Receipt | None:
        """None unless the part is done, and its files are whole."""
        if receipt := parse_receipt(key, self._receipts.get(key)):
            files = receipt.files.items()
            if all(self._sizes.get(f"{key}/{name}") == size for name, size in files):
                return receipt
        return None
