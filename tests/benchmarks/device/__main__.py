"""Measures the built-in device on a folder of APKs. docs/benchmarks.md gives the method."""

import sys
from argparse import ArgumentParser

from harness import add_options, chosen_apps, runner_from

from . import reach, repeat, soak, speed, start

PARTS = {"reach": reach, "speed": speed, "repeat": repeat, "start": start, "soak": soak}


def parser() -> ArgumentParser:
    top = ArgumentParser(prog="python3 -m device", description=__doc__)
    commands = top.add_subparsers(dest="command", required=True)
    for name, part in PARTS.items():
        command = commands.add_parser(name, help=part.__doc__, description=part.__doc__)
        add_options(command)
        part.add_budget(command)
    add_options(commands.add_parser("table", help="Prints all results so far as Markdown, and runs nothing."))
    return top


def main() -> None:
    options = parser().parse_args()
    apps, out = chosen_apps(options), options.out.resolve()
    if options.command == "table":
        print("\n\n".join(part.report(out, apps) for part in PARTS.values()))
    else:
        PARTS[options.command].measure(runner_from(options), apps, options)
        print(PARTS[options.command].report(out, apps))


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit("interrupted; the same command resumes")
