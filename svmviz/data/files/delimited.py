"""Split text into cells: at a separator, or at blanks."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice

from svmviz.data.files.cells import is_word
from svmviz.data.files.grid import JOINT, Grid, spread

_NUMBER_WITH_COMMA = re.compile(
    r"(?<![^\s;|])[-+−]?[\d.]+(,\d{3})*,[\d.]+([eE][-+]?\d+)?(?![^\s;|])"
)
_ALL_QUOTED = re.compile(r'"(?:[^"]++|"")*+"')
_COMMENT = re.compile(r"\s*(#+|%+|//)\s")


def read_delimited(lines: list[str]) -> Grid:
    if declared := re.fullmatch(r'"?sep=(.)"?[,;\s]*', lines[0], re.IGNORECASE):
        return Grid.collect(_split_at(["", *lines[1:]], declared[1]), declared[1])
    lines = _unwrapped(lines)
    filled = [line for line in lines if line.strip(" \t,;") and not _COMMENT.match(line)]
    sample = [filled[index] for index in spread(len(filled), 40)]
    separator = _separator([line[:2000] for line in sample if re.search(r"\d", line)])
    if separator in " \t":
        plainest = _at_tabs if separator == "\t" else _at_blanks
        sample = [line[:30_000] for line in filled[:5] + sample]
        split = max(
            dict.fromkeys([plainest, _at_gaps, _at_blanks, _around_numbers]),
            key=lambda split: _evenness([len(split(line)) for line in sample]),
        )
        if split is not _at_tabs:
            rows = ((number, JOINT.join(split(line))) for number, line in enumerate(lines, 1))
            return Grid.collect(rows, " ")
    return Grid.collect(_split_at(lines, separator), separator)


def _unwrapped(lines: list[str]) -> list[str]:
    """Take off the brackets of a printed array, or the quotes of a table saved as one column."""
    sample = [line for index in spread(len(lines), 40) if (line := lines[index].strip())]
    if 2 * sum(line[0] == "[" and line.rstrip(",)").endswith("]") for line in sample) > len(sample):
        return [line.strip().removeprefix("array(").lstrip("[").rstrip("]), ") for line in lines]
    if 2 * sum(bool(_ALL_QUOTED.fullmatch(line)) for line in sample) > len(sample):
        return [
            line[1:-1].replace('""', '"') if _ALL_QUOTED.fullmatch(line) else line for line in lines
        ]
    return lines


def _separator(sample: list[str]) -> str:
    """The character between cells, or a space if there are only blanks."""
    sample = [re.sub(r'"[^"]*"', "text", line) for line in sample]
    sample = [re.sub(r"(?<=[,;]) *\t+", " ", line) for line in sample]
    # Decimal commas must not pass for separators, unless nothing else parts the line.
    sample = [
        _NUMBER_WITH_COMMA.sub("0", line) if re.search(r"[\s;|]", line.strip()) else line
        for line in sample
    ]
    common = [sign for sign in "\t;,|" if 2 * sum(sign in line for line in sample) > len(sample)]
    if len(common) > 1:
        import clevercsv

        dialect = clevercsv.Detector().detect("\n".join(sample), delimiters=common)
        if dialect and dialect.delimiter in common:
            return str(dialect.delimiter)
    return common[0] if common else " "


def _split_at(lines: list[str], separator: str) -> Iterator[tuple[int, str]]:
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        if '"' not in line:
            yield number, line.replace(separator, JOINT)
            continue
        try:
            cells, spanned = _record(lines, number - 1, separator, strict=False)
            if spanned > 1:  # either a cell with line breaks, or a stray quote that swallows rows
                _record(lines, number - 1, separator, strict=True)
        except csv.Error:
            raise ValueError(
                f"Row {number} opens a quotation mark that is not closed. Close or remove it."
            ) from None
        yield number, JOINT.join(cells)
        list(islice(numbered, spanned - 1))


def _record(lines: list[str], start: int, separator: str, strict: bool) -> tuple[list[str], int]:
    """The cells of the record that begins at `start`, and how many lines it takes."""
    rest = (lines[index] + "\n" for index in range(start, len(lines)))
    reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=strict)
    return next(reader), reader.line_num


def _evenness(widths: list[int]) -> float:
    """How many lines have the usual width. R and pandas write a header one cell short."""
    counts = Counter(width for width in widths if width > 1)
    return max(
        (count + min(counts[width - 1], 1) / 2 for width, count in counts.items()), default=0
    )


def _at_tabs(line: str) -> list[str]:
    return line.split("\t")


def _at_gaps(line: str) -> list[str]:
    """For aligned columns whose names or labels have single spaces in them."""
    return [cell.strip('"') for cell in re.split(r"\s{2,}|\t", line.strip())]


def _at_blanks(line: str) -> list[str]:
    if '"' not in line:
        return line.split()
    return _record([line.strip().replace("\t", " ")], 0, " ", strict=False)[0]


def _around_numbers(line: str) -> list[str]:
    """For labels with spaces in them, as in `5.1 3.5 Iris setosa`."""
    cells = _at_blanks(line)
    runs = [(words, list(run)) for words, run in groupby(cells, is_word)]
    if len(runs) == 1:
        return cells
    return [cell for words, run in runs for cell in ([" ".join(run)] if words else run)]
