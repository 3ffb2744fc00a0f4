"""Draws macro F1 against speed."""

from io import BytesIO
from itertools import cycle

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

from lexspan.experiments.sentences.tables import Line


def speed_chart(lines: list[Line]) -> bytes:
    """As SVG, with the same bytes for the same figures."""
    with rc_context({"svg.hashsalt": "lexspan", "svg.fonttype": "none", "text.parse_math": False}):
        figure = Figure(figsize=(7.5, 4.5), layout="constrained")
        axes = figure.subplots()
        systems = [line.system for line in lines]
        for line, marker in zip(lines, cycle("osD^vP<X>*h")):
            if line.macro_f1 and line.characters_a_second:
                point = line.characters_a_second, line.macro_f1.mean
                name = line.system if systems.count(line.system) == 1 else f"{line.system} ({line.trained_on})"
                label = f"{name}: {point[1]:.1f}"
                axes.errorbar(*point, line.macro_f1.deviation, fmt=marker, markersize=8, capsize=3, label=label)
        if axes.containers:
            figure.legend(loc="outside right upper", frameon=False)
        axes.set(xscale="log", xlabel="Characters a second", ylabel="Macro F1")
        axes.xaxis.set_major_formatter(EngFormatter(sep=" "))
        axes.margins(0.15)
        axes.set_ylim(top=min(axes.get_ylim()[1], 101))
        axes.grid(alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
        figure.savefig(picture := BytesIO(), format="svg", metadata={"Date": None})
    return picture.getvalue()
