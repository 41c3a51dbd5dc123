"""The arguments and options that the league commands share."""

from pathlib import Path

import click

folder = click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
as_csv = click.option("--csv", "as_csv", is_flag=True, help="Print the table for a spreadsheet.")
excel = click.option(
    "--excel",
    is_flag=True,
    help="Print CSV with semicolons and decimal commas, as Excel expects in a Russian locale.",
)
