"""Decoding the bytes of a user's text file. This is the only place that chooses an encoding.

No detection library is used. Even when limited to these encodings, charset-normalizer reads
"León" in Windows-1252 as Chinese, and garbles one Chinese name in a long English file in GBK.
"""

import codecs
import re
from contextlib import suppress


def is_utf16(data: bytes) -> bool:
    """Whether the data starts with a UTF-16 byte order mark, or an ASCII character in UTF-16."""
    return data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in data[:2]


def decode(data: bytes) -> str | None:
    """Decode UTF-8, UTF-16, GBK or Windows-1252. Return None if the data is none of these."""
    if is_utf16(data):
        is_big_endian = data.startswith((codecs.BOM_UTF16_BE, b"\0"))
        encodings = ["utf-16-be" if is_big_endian else "utf-16-le"]
    elif (text := _decode_utf8(data)) is not None:
        return text
    elif re.search(rb"[\xa1-\xfe]{4}", data):
        # Much text is valid in both encodings, but four accented letters in a row are rare.
        encodings = ["gb18030", "cp1252"]
    else:
        encodings = ["cp1252", "gb18030"]
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            return data.decode(encoding).removeprefix("\ufeff")
    return None


def _decode_utf8(data: bytes) -> str | None:
    """Decode data that is mostly UTF-8. A few invalid bytes are read as Windows-1252."""
    with suppress(UnicodeDecodeError):
        return data.decode()
    valid_text = data.decode(errors="ignore")
    invalid_bytes = len(data) - len(valid_text.encode())
    non_ascii_characters = len(valid_text) - len(valid_text.encode("ascii", "ignore"))
    if invalid_bytes * 4 > non_ascii_characters and not data.startswith(codecs.BOM_UTF8):
        return None
    return re.sub(
        r"[\udc80-\udcff]+",
        lambda run: run[0].encode(errors="surrogateescape").decode("cp1252", "replace"),
        data.decode(errors="surrogateescape"),
    )
