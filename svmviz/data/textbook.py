"""Worked examples from textbooks, each with the model that its book solves."""

from dataclasses import dataclass, field
from typing import Any

from svmviz.data.dataset import Dataset

Points = tuple[tuple[float, float], ...]
HARD_LINE = {"hard": True, "kernel": "linear"}


@dataclass(frozen=True)
class Example:
    title: str
    credit: str
    positive: Points
    negative: Points
    settings: dict[str, Any] = field(default_factory=lambda: HARD_LINE)
    feature_names: tuple[str, str] = ("x₁", "x₂")

    def dataset(self) -> Dataset:
        y = ["positive"] * len(self.positive) + ["negative"] * len(self.negative)
        return Dataset.from_columns(self.positive + self.negative, y, self.feature_names)


# fmt: off
EXAMPLES = {
    "li-hang-example": Example(
        "Li Hang, example 7.1", "Li Hang, Statistical Learning Methods.",
        ((3, 3), (4, 3)), ((1, 1),),
    ),
    "li-hang-exercise": Example(
        "Li Hang, exercise 7.2", "Li Hang, Statistical Learning Methods.",
        ((1, 2), (2, 3), (3, 3)), ((2, 1), (3, 2)),
    ),
    "xor-corners": Example(
        "XOR, four points", "Solved with the kernel (x·z + 1)².",
        ((-1, 1), (1, -1)), ((-1, -1), (1, 1)),
        {"hard": True, "kernel": "poly", "degree": 2, "gamma": 1.0, "coef0": 1.0},
    ),
    "islr": Example(
        "ISLR, exercise 9.3",
        "James, Witten, Hastie and Tibshirani, An Introduction to Statistical Learning.",
        ((3, 4), (2, 2), (4, 4), (1, 4)), ((2, 1), (4, 3), (4, 1)),
    ),
    "watermelon": Example(
        "Zhou, watermelon 3.0α", "Zhou Zhihua, Machine Learning.",
        ((.697, .460), (.774, .376), (.634, .264), (.608, .318), (.556, .215), (.403, .237),
         (.481, .149), (.437, .211)),
        ((.666, .091), (.243, .267), (.245, .057), (.343, .099), (.639, .161), (.657, .198),
         (.360, .370), (.593, .042), (.719, .103)),
        {"hard": False, "kernel": "linear", "C": 100.0},
        ("density", "sugar"),
    ),
}
# fmt: on
