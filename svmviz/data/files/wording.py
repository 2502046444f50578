"""Pieces of the sentences that the loader shows."""

from collections.abc import Sequence

_LONGEST = 40


def quoted(text: str) -> str:
    return f"“{text if len(text) <= _LONGEST else text[:_LONGEST] + '…'}”"


def listed(items: Sequence[object], most: int = 10) -> str:
    """For example "4, 7 and 9", or "4, 7 and 12 more"."""
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def rows_listed(numbers: Sequence[int]) -> str:
    return f"{'row' if len(numbers) == 1 else 'rows'} {listed(numbers)}"
