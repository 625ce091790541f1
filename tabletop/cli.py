"""The `tabletop` command."""

import argparse
import os
import sys

from django.core.management import execute_from_command_line

from tabletop import data_dir


def main() -> None:
    # These two shape the settings, so they are read before Django starts, for every command.
    early = argparse.ArgumentParser(prog="tabletop", add_help=False, allow_abbrev=False)
    early.add_argument("--data-dir")
    early.add_argument("--public-url")
    options, rest = early.parse_known_args(sys.argv[1:])
    if options.data_dir:
        os.environ["TABLETOP_DATA_DIR"] = options.data_dir
    if options.public_url:
        os.environ["TABLETOP_PUBLIC_URL"] = options.public_url
    try:
        data_dir.prepare(restoring=rest[:1] == ["restore"])
    except OSError as error:
        sys.exit(f"Cannot keep data in {data_dir.path()}: {error.strerror}. Name another with --data-dir.")
    execute_from_command_line(["tabletop", *rest])
