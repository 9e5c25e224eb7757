"""How long the commands that open a run take, on the short and the long run that `scale.engine` left."""

import shutil
from argparse import ArgumentParser
from pathlib import Path

from harness import Probe, Run, Runner, megabytes, number, section, table


def cell(run: Run) -> str:
    peak = max((value for _, value in run.samples), default=None)
    return run.failure or f"{number(run.seconds)} s, {number(peak)} MB"


def main() -> None:
    parser = ArgumentParser(prog="python3 -m scale.stored", description=__doc__)
    parser.add_argument("--built", type=Path, default=Path("target/release"), help="holds seedwalk")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="that of scale.engine")
    options = parser.parse_args()
    out = options.out.resolve()
    runner = Runner(options.built.resolve() / "seedwalk", out, redo=True, extra=["--profile", str(out / "toy.toml")])
    probe, app = Probe(0.1, megabytes), out / "maze.toy"
    rows = []
    for source in (out / "engine/0", out / "engine/1"):
        stored = Run.load(source)
        if stored is None:
            raise SystemExit(f"error: there is no {source}; first run scale.engine with this --out")
        merged = runner.run("stored/merged", ["merge", str(source)], probe=probe)
        onward = runner.explore("stored/from", app, "--from", str(source), "--steps", "1", probe=probe)
        rows.append([number(stored.summary["steps"]), cell(onward), cell(merged)])
        shutil.rmtree(merged.folder, ignore_errors=True)
    print(section("Opening a stored run", table(["Steps", "`explore --from`, one step", "`merge`"], rows)))


if __name__ == "__main__":
    main()
