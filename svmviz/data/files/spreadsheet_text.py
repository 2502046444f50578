"""Keep text from running as a formula in a spreadsheet, and get the text back."""

import re

_RISKY_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")
_PLAIN_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run, or that starts with one."""
    risky = text.startswith(_RISKY_STARTS) and not _PLAIN_NUMBER.fullmatch(text)
    return f"'{text}" if risky else text


def unguard(text: str) -> str:
    """Undo `guard`. An apostrophe that `guard` would not have added stays."""
    return text[1:] if guard(text[1:]) == text else text
