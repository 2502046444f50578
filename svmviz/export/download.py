"""A file to hand to the user."""

import io
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Download:
    name: str
    content: bytes

    @classmethod
    def zipped(cls, name: str, texts: Mapping[str, str]) -> Self:
        """A zip of text files, given by file name."""
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for file, text in texts.items():
                archive.writestr(file, text)
        return cls(name, packed.getvalue())
