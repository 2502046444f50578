"""A tool's layout as its printout, as tables, and in words. All text here is plain text."""

from svmviz.analysis.layouts import E1071, LIBSVM, SKLEARN, Layout
from svmviz.wording import number

DIGITS = 6


def printout(layout: Layout) -> str:
    """The model's small fields, in the manner of the tool's console."""
    tool = layout.tool
    fields = {
        tool.labels: [str(label) for label in layout.labels],
        tool.counts: [str(count) for count in layout.counts],
        tool.constants: [f"{value:.7g}" for value in layout.constants],
    }
    rows, columns = layout.coefficients.shape
    if tool is LIBSVM:
        texts = {name: f"[{'; '.join(values)}]" for name, values in fields.items()}
        texts[tool.indices] = f"[{rows}×1 double]"
        texts[tool.coefficients] = f"[{rows}×{columns} double]"
        return "\n".join(f"{name:>10}: {text}" for name, text in texts.items())
    if tool is E1071:
        texts = {name: " ".join(values) for name, values in fields.items()}
        texts[tool.indices] = f"int [1:{rows}]"
        texts[tool.coefficients] = f"num [1:{rows}, 1:{columns}]"
        return "\n".join(f"$ {name:6}: {text}" for name, text in texts.items())
    texts = {name: f"[{' '.join(values)}]" for name, values in fields.items()}
    texts[f"{tool.indices}.shape"] = f"({rows},)"
    texts[f"{tool.coefficients}.shape"] = f"({columns}, {rows})"
    return "\n".join(f"{name:16} {text}" for name, text in texts.items())


def column_name(layout: Layout, column: int) -> str:
    """The expression that gives one column of the table in the tool's own language."""
    name, index = layout.tool.coefficients, column + layout.tool.first_index
    return {
        LIBSVM: f"{name}(:,{index})",
        E1071: f"{name}[,{index}]",
        SKLEARN: f"{name}[{index}]",
    }[layout.tool]


def coefficient_table(layout: Layout, rows: int) -> dict[str, list[object]]:
    """The first `rows` support vectors, with the class that each coefficient is against."""
    names, classes = layout.fit.data.classes, layout.classes[:rows].tolist()
    table: dict[str, list[object]] = {
        layout.tool.indices: layout.indices[:rows].tolist(),
        "class": [names[label] for label in classes],
    }
    opponents = {label: layout.opponents(label) for label in layout.order}
    for column, values in enumerate(layout.coefficients[:rows].T):
        table[column_name(layout, column)] = values.tolist()
        if len(layout.order) > 2:
            heading = f"{column + layout.tool.first_index} is against"
            table[heading] = [names[opponents[label][column]] for label in classes]
    return table


def surface_table(layout: Layout) -> dict[str, list[str]]:
    """Which pair each entry of rho or intercept_ belongs to."""
    names = layout.fit.data.classes
    table = {
        "f > 0 votes for": [names[surface.positive] for surface in layout.surfaces],
        "f < 0 votes for": [names[surface.negative] for surface in layout.surfaces],
    }
    b = [number(surface.b, DIGITS) for surface in layout.surfaces]
    if layout.tool is SKLEARN:
        return table | {"b = intercept_": b}
    return table | {"rho": [number(value, DIGITS) for value in layout.constants], "b = −rho": b}


def identify(layout: Layout, place: int) -> str:
    """Which sample the support vector at this place in the table is."""
    fit, tool = layout.fit, layout.tool
    among = " the training rows" if len(fit.train) < len(fit.data) else ""
    return (
        f"{tool.indices} {layout.indices[place]} is row {fit.train[layout.support[place]]} of the "
        f"data, of class {fit.data.classes[layout.classes[place]]}. "
        f"{tool.title} counts{among} from {tool.first_index}"
        + (
            "; this app counts all rows from 0."
            if among or tool.first_index
            else ", as this app does."
        )
    )


def explain(layout: Layout, place: int) -> list[tuple[str, str]]:
    """For each coefficient of a support vector: its pair and value, and what that means."""
    label, names = int(layout.classes[place]), layout.fit.data.classes
    return [
        (f"Against {names[other]}: {number(value, DIGITS)}", _meaning(layout, place, other))
        for other, value in zip(layout.opponents(label), layout.coefficients[place], strict=True)
    ]


def _meaning(layout: Layout, place: int, other: int) -> str:
    label = int(layout.classes[place])
    surface = layout.surface(label, other)
    solution = surface.pair.solution
    row = int(surface.pair.rows.searchsorted(layout.support[place]))
    alpha, margin = solution.alpha[row], number(solution.margins[row])
    position = (
        f"lies outside the margin (y·f = {margin}, above 1)",
        "lies exactly on the margin (y·f = 1)",
        f"lies inside the margin (y·f = {margin}, below 1)",
        f"is on the wrong side of the boundary (y·f = {margin})",
    )[solution.roles[row]]
    if alpha == 0:
        return (
            f"The sample {position}, and this pair does not need it: α = 0. "
            "It is in the table only because another pair does."
        )
    side = "positive side (y = +1)" if surface.positive == label else "negative side (y = −1)"
    limit = ", its upper limit C" if alpha >= solution.problem.C[row] else ""
    if limit and layout.fit.settings.class_weight != "equal":
        limit += " × class weight"
    return (
        f"It supports this pair from the {side} with α = {number(alpha, DIGITS)}{limit}; "
        f"the entry is α·y. The sample {position}."
    )
