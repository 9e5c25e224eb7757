"""What the benchmarks share: running Seedwalk, reading its runs, and writing tables."""

from .options import add_options, chosen_apps, runner_from
from .probes import megabytes
from .run import Json, Run
from .runner import Probe, Runner
from .tables import median, number, percent, section, table

__all__ = [
    "Json",
    "Probe",
    "Run",
    "Runner",
    "add_options",
    "chosen_apps",
    "median",
    "megabytes",
    "number",
    "percent",
    "runner_from",
    "section",
    "table",
]
