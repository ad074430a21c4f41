"""Plain tables for standard output, which read the same in a terminal, a file and a CI log."""

from collections.abc import Sequence

import click


def echo_table(header: Sequence[str], rows: Sequence[Sequence[str]], align: str) -> None:
    """Print a blank line and a table. `align` has a `<` or `>` for each column."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]

    def line(cells: Sequence[str]) -> str:
        padded = (f"{cell:{side}{width}}" for cell, side, width in zip(cells, align, widths, strict=True))
        return "".join(each if each.isprintable() else " " for each in "  ".join(padded)).rstrip()

    click.echo("\n".join(["", click.style(line(header), bold=True), *map(line, rows)]))
