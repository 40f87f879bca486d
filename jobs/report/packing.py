"""How data is carried inside the page."""

import base64
import json
import zlib
from typing import Any


def to_json(value: Any) -> bytes:
    """No `<` is left, so no text can close the script element that holds it."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    return text.replace("<", "\\u003c").encode(errors="replace")


def packed(name: str, content: bytes) -> bytes:
    """An element that holds compressed JSON, which `unpack` in the page reads."""
    text = base64.b64encode(zlib.compress(content, 4))
    return b'<script type="text/plain" id="%b">%b</script>\n' % (name.encode(), text)
