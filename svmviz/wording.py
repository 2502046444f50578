"""Numbers as they are shown."""

from collections.abc import Iterable

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def number(value: float, digits: int = 4) -> str:
    """`digits` significant figures, with a true minus sign and a short exponent."""
    if abs(value) == float("inf"):
        return "∞" if value > 0 else "−∞"
    text = f"{value + 0.0:.{digits}g}"
    if "e+" in text and abs(value) < 1e7:
        text = f"{value:.0f}"
    return text.replace("e+0", "e").replace("e+", "e").replace("e-0", "e-").replace("-", "−")


def latex_number(value: float, digits: int = 4) -> str:
    mantissa, _, exponent = number(value, digits).replace("−", "-").partition("e")
    return rf"{mantissa} \times 10^{{{exponent}}}" if exponent else mantissa


def signed(written: str) -> str:
    """A number, in text or LaTeX, as a term to add: "+ 2" or "− 2"."""
    return f"{written[0]} {written[1:]}" if written[0] in "−-" else f"+ {written}"


def vector(values: Iterable[float], digits: int = 4) -> str:
    return f"({', '.join(number(value, digits) for value in values)})"


def percent(share: float) -> str:
    """Never rounds a near miss up to 100%."""
    return "100%" if share == 1 else f"{min(100 * share, 99.9):.1f}%"


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:,.{int(seconds < 0.1)}f} ms"


def subscript(index: int) -> str:
    return str(index).translate(_SUBSCRIPTS)


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"
