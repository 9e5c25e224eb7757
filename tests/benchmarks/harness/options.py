"""The options that every benchmark takes."""

import shutil
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from .runner import Runner


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--apps", type=Path, required=True, metavar="DIR", help="a folder of APKs")
    parser.add_argument("--only", nargs="+", default=[], metavar="NAME", help="only these apps, without .apk")
    parser.add_argument("--skip", nargs="+", default=[], metavar="NAME", help="all apps but these")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="where runs are kept and resumed from")
    parser.add_argument("--seedwalk", default="seedwalk", metavar="FILE", help="the binary (default: on the PATH)")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="passed to every run")
    parser.add_argument("--redo", action="store_true", help="replace the runs that --out already holds")


def chosen_apps(options: Namespace) -> dict[str, Path]:
    """The APKs by name."""
    found = {apk.stem: apk for apk in sorted(options.apps.resolve().glob("*.apk"))}
    if missing := [name for name in options.only + options.skip if name not in found]:
        sys.exit(f"error: {options.apps} has no {missing[0]}.apk")
    chosen = {name: found[name] for name in options.only or found if name not in options.skip}
    if not chosen:
        sys.exit(f"error: no APK to run in {options.apps}")
    return chosen


def runner_from(options: Namespace) -> Runner:
    binary = shutil.which(options.seedwalk)
    if binary is None:
        sys.exit(f"error: cannot run {options.seedwalk}; name the binary with --seedwalk")
    extra = [word for setting in options.set for word in ("--set", setting)]
    return Runner(Path(binary).resolve(), options.out.resolve(), options.redo, extra)
