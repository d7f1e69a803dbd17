"""Synthetic files, and the commands as a user runs them."""

import csv
import subprocess
import sys
from typing import NamedTuple

import numpy as np
import xlsxwriter

from xlkappa.cli import main

# The textbook table [[40, 10], [15, 35]], whose kappa is 0.5.
PAIRS = [("yes", "yes")] * 40 + [("yes", "no")] * 10 + [("no", "yes")] * 15 + [("no", "no")] * 35
PAIRS = [PAIRS[index] for index in np.random.default_rng(0).permutation(100)]
ROWS = [("First", "Second"), *PAIRS]
KAPPA = "=COHEN_KAPPA(A:A,B:B)"


class Run(NamedTuple):
    status: int
    out: str
    err: str


def run(capsys, *arguments):
    status = main([str(argument) for argument in arguments])
    return Run(status, *capsys.readouterr())


def refusal(result):
    """The message, which must be one line with no other output."""
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1), result
    return result.err


def command(*arguments):
    return [sys.executable, "-m", "xlkappa", *map(str, arguments)]


def run_capped(*arguments):
    """In a process of its own, with 3 GiB."""

    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (3 * 2**30,) * 2)

    done = subprocess.run(
        command(*arguments), capture_output=True, encoding="utf-8", preexec_fn=cap if sys.platform == "linux" else None
    )
    return Run(done.returncode, done.stdout, done.stderr)


def write_csv(path, rows, encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


def write_xlsx(path, **sheets):
    """Text that starts with = becomes a formula, saved with a wrong result."""
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return path
