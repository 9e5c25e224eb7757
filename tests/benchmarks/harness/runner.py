"""Runs Seedwalk, once for each name."""

import hashlib
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from .run import Run, beside

SLACK = 900
"""Seconds that a command may take beyond its budget, to set up and to confirm findings."""


@dataclass(frozen=True)
class Probe:
    """Watches a running command: `look(pid, folder)` gives a sample or `None`, every `interval` seconds."""

    interval: float
    look: Callable[[int, Path], float | None]


@dataclass
class Runner:
    """Keeps each run as `out/NAME`. A name that has finished, well or badly, is not run again unless `redo` is set."""

    binary: Path
    out: Path
    redo: bool = False
    extra: Sequence[str] = ()
    """Arguments for every command."""
    environment: Mapping[str, str] = field(default_factory=dict)

    def explore(self, name: str, apk: Path, *arguments: str, budget: float = 0, probe: Probe | None = None) -> Run:
        return self.run(name, ["explore", str(apk), *arguments], budget=budget, probe=probe)

    def run(self, name: str, arguments: Sequence[str], *, budget: float = 0, probe: Probe | None = None) -> Run:
        """Runs a command that takes `--out`, and is expected to work for `budget` seconds."""
        folder, arguments = self.out / name, [*arguments, *self.extra]
        if kept := self.kept(name):
            if kept.arguments != arguments:
                sys.exit(f"error: {folder} was run as `{' '.join(kept.arguments)}`; give --redo or another --out")
            return _announce(kept, name, "kept")
        beside(folder, "json").unlink(missing_ok=True)
        if folder.exists():
            shutil.rmtree(folder)
        folder.parent.mkdir(parents=True, exist_ok=True)
        run = self._execute(folder, arguments, budget + SLACK, probe)
        run.save()
        return _announce(run, name, f"{run.seconds:.1f} s")

    def kept(self, name: str) -> Run | None:
        """The earlier run that `run` would hand back."""
        return None if self.redo else Run.load(self.out / name)

    def _execute(self, folder: Path, arguments: list[str], limit: float, probe: Probe | None) -> Run:
        digest = hashlib.sha256(self.binary.read_bytes()).hexdigest()[:12]
        command = [str(self.binary), *arguments, "--out", str(folder)]
        environment = {**os.environ, **self.environment}
        samples = []
        with beside(folder, "log").open("wb") as log:
            began = time.monotonic()
            process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=environment)
            try:
                while process.poll() is None and time.monotonic() - began < limit:
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(probe.interval if probe else 1)
                    if probe and (value := probe.look(process.pid, folder)) is not None:
                        samples.append((time.monotonic() - began, value))
                return Run(folder, arguments, digest, process.poll(), time.monotonic() - began, samples)
            finally:
                _end(process)


def _end(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    try:
        process.wait(30)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


def _announce(run: Run, name: str, note: str) -> Run:
    print(f"{name}: {note}" + (f", FAILED, {run.failure}" if run.failure else ""), file=sys.stderr)
    return run
