"""Numbers and users' names, as they are written into exported files and code."""

from collections.abc import Iterable

from svmviz.arrays import Floats
from svmviz.svm.kernels import Kernel

_USED_PARAMETERS = {
    "linear": (),
    "poly": ("degree", "gamma", "coef0"),
    "rbf": ("gamma",),
    "sigmoid": ("gamma", "coef0"),
}


def exact(value: float) -> str:
    """The shortest text that reads back as the same float."""
    return repr(float(value)).removesuffix(".0")


def exact_list(values: Iterable[float], separator: str = ", ") -> str:
    return separator.join(map(exact, values))


def exact_rows(table: Floats, separator: str) -> str:
    return "".join(exact_list(row.tolist(), separator) + "\n" for row in table)


def one_line(name: str) -> str:
    """A name that cannot end the comment that it is written in."""
    return "".join(letter if letter.isprintable() else " " for letter in name)


def kernel_parameters(kernel: Kernel) -> dict[str, str]:
    """The parameters that this kernel uses, by the names that all the tools share."""
    return {name: exact(getattr(kernel, name)) for name in _USED_PARAMETERS[kernel.name]}
