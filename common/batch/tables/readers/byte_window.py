"""The next bytes of a text, for readers that decode only what they must."""

import re
from collections.abc import Callable

from .limits import LONGEST_LINE

_BREAK = re.compile(b"[\r\n]")
_STEP = 1 << 12


class ByteWindow:
    def __init__(
        self, read: Callable[[int], bytes], position: int = 0, errors: str = "surrogateescape"
    ) -> None:
        """`errors` is how surrogates stand in the bytes."""
        self._read, self._errors, self._data = read, errors, b""
        self.position = self._verbatim_from = position

    @property
    def is_verbatim(self) -> bool:
        """Whether the bytes ahead are those that the file has at `position`."""
        return self.position >= self._verbatim_from

    def ahead(self, size: int) -> bytes:
        """Fewer only at the end."""
        if len(self._data) < size:
            self._data += self._read(size - len(self._data))
        return self._data[:size]

    def skip(self, size: int) -> None:
        """Of those that `ahead` gave."""
        self._data, self.position = self._data[size:], self.position + size

    def take_lines(self, size: int = 0) -> bytes:
        """So many bytes and the rest of their last line, which is cut just past the limit."""
        held, rest = self._data[:size], bytearray()  # Joined only once, as `size` may be large.
        fresh = self._read(size - len(held)) if len(held) < size else b""
        self.skip(len(held) + len(fresh))
        while block := self.ahead(_STEP):
            found = _BREAK.search(block)
            end = found.end() if found else len(block)
            end += bool(found) and self.ahead(end + 1)[end - 1 :] == b"\r\n"
            if len(rest) < LONGEST_LINE:
                rest += self.ahead(end)
            self.skip(end)
            if found:
                break
        return b"".join([held, fresh, rest])

    def take_text(self, size: int = 0) -> str:
        """The same from UTF-8. Every kind of line ending reads as `\\n`."""
        lines = self.take_lines(size).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        return lines.decode(errors=self._errors)

    def put_back(self, text: str) -> None:
        """The end of what `take_text` gave."""
        content = text.encode(errors=self._errors)
        self._verbatim_from = max(self._verbatim_from, self.position)
        self._data, self.position = content + self._data, self.position - len(content)
