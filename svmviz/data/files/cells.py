"""What one cell's text means: a number, a missing value or words."""

import re
import unicodedata

# In lower case. The first set holds even among text labels, where "none" or "-" may be a class.
MISSING_TEXT = frozenset(
    {"", "na", "n/a", "n.a.", "nan", "null", "?", "<na>", "\\n"}
    | {"#n/a", "#nv", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
)
MISSING_NUMBER = MISSING_TEXT | {"none", "nil", "missing", "-nan", "n.d.", "k.a."}
MISSING_NUMBER |= {"-", "--", "–", "—", ".", ".."}

_LONGEST_NUMBER = 400
_CURRENCY = "[$€£¥₹₩₽]"
_DECORATED = re.compile(
    rf"{_CURRENCY}? ?([+-]?) ?{_CURRENCY}? ?"
    rf"([\d.,][-+\d.,e ']*(?<! )|inf|infinity) ?(?:{_CURRENCY}|(%))?"
)
_ACCOUNTING_MINUS = re.compile(r"^\((.+)\)$|^(.+)-$")
_DASHES = str.maketrans("−–‐’", "---'")
_OTHER_MARK = {".": ",", ",": "."}


def _number_pattern(mark: str) -> re.Pattern[str]:
    group = f"[{_OTHER_MARK[mark]} ']"
    # Two-digit groups are the Indian style, as in 1,00,000.
    whole = rf"[1-9]\d{{0,2}}(?:{group}\d{{2,3}})*{group}\d{{3}}|\d+"
    decimal = rf"(?:{whole})(?:[{mark}]\d*)?|[{mark}]\d+"
    return re.compile(rf"(?:{decimal})(?:e[+-]?\d+)?|inf|infinity")


_NUMBER = {mark: _number_pattern(mark) for mark in _OTHER_MARK}
_TO_PLAIN = {mark: str.maketrans(mark, ".", f"{other} '") for mark, other in _OTHER_MARK.items()}


def readings(text: str) -> dict[str, float]:
    """The number in `text` under each decimal mark that fits it: "1,234" has two, "n" none."""
    if len(text) > _LONGEST_NUMBER:
        return {}
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_DASHES)
    text = text.lower().strip("\ufeff\u200b\u200e '")
    if text.endswith((")", "-")):
        text = _ACCOUNTING_MINUS.sub(r"-\1\2", text)
    if not (parts := _DECORATED.fullmatch(text)):
        return {}
    sign, digits, percent = parts.groups()
    return {
        mark: float(sign + digits.translate(_TO_PLAIN[mark])) / (100 if percent else 1)
        for mark, pattern in _NUMBER.items()
        if pattern.fullmatch(digits)
    }


def is_number(text: str) -> bool:
    return bool(readings(text))


def is_word(text: str) -> bool:
    return text.lower() not in MISSING_NUMBER and not is_number(text)


def tidy(text: str) -> str:
    """Text as it looks: composed accents, single spaces and no invisible marks."""
    return " ".join(unicodedata.normalize("NFC", re.sub("[\ufeff\u200b]", "", text)).split())
