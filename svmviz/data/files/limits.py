"""Refusals for files past the size limits."""

from svmviz.data.dataset import MAX_BYTES, MAX_FEATURES, MAX_ROWS

# Until the table has been found, allow for titles and footers, and for columns besides features.
SPARE_ROWS = 1_000
SPARE_COLUMNS = MAX_FEATURES


def check_bytes(count: int, subject: str = "The file") -> None:
    if count > MAX_BYTES:
        raise ValueError(f"{subject} is larger than the limit of {MAX_BYTES // 2**20} MB.")


def check_unpacked_bytes(count: int) -> None:
    check_bytes(count, "After decompression, the file")


def check_rows(count: int, spare: int = 0) -> None:
    if count > MAX_ROWS + spare:
        raise ValueError(f"The table has more rows than the limit of {MAX_ROWS:,}.")


def check_features(count: int, spare: int = 0) -> None:
    if count > MAX_FEATURES + spare:
        raise ValueError(
            f"The table has {count:,} columns, more than the limit of {MAX_FEATURES} features."
        )
