"""Makes a large app: the demo, with generated classes that count as its own code but never run.

Needs a JDK and Maven. One DEX file is compiled and then copied under other package names, since compiling
them all would take ten times as long.
"""

import hashlib
import math
import random
import shutil
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

DEMO = Path(__file__).resolve().parents[2] / "apps/demo/demo.apk"
ANDROID = "org.robolectric:android-all:15-robolectric-14663667-2"
R8 = "com.android.tools:r8:9.6.3"
CLASSES = 1600
METHODS = 12
FIRST_PACKAGE = "bulk000"

# Method bodies with what translation and analysis spend time on: branches, handlers, fields, calls and listeners.
BODIES = [
    """int total = {n};
    for (int i = 0; i < count; i++) total += (i & {n}) == 0 ? text.length() * i : items.size() - i;
    return total + other.{call}(text, total % 7);""",
    """try {{ return Integer.parseInt(text.trim()) + {n}; }}
    catch (NumberFormatException e) {{ android.util.Log.w("tag{n}", "cannot read " + text, e); return -count; }}
    finally {{ changed = System.nanoTime(); }}""",
    """switch (count) {{
      case 0: items.add(text); break;
      case 1: items.remove("item{n}"); break;
      case 5: items.clear(); break;
      default: return other.{call}(text.toLowerCase(), count - 1);
    }}
    return items.size();""",
    """android.view.View child = view.findViewById({n});
    if (child == null) return 0;
    child.setOnClickListener(new android.view.View.OnClickListener() {{
      public void onClick(android.view.View clicked) {{ clicked.setEnabled(other.{call}("click{n}", count) > 0); }}
    }});
    return child.getWidth();""",
    """android.content.Intent intent = new android.content.Intent("action{n}").putExtra("key{n}", text);
    if (changed > {n}L) view.getContext().startActivity(intent);
    return (int) (changed * 0.5 / Math.max(1, count));""",
]


def generate(apk: Path, size: int) -> None:
    """Writes an APK with at least `size` bytes of generated DEX."""
    print(f"generating {apk}", file=sys.stderr)
    apk.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=apk.parent) as work:
        dex = _compile(Path(work))
        partial = shutil.copyfile(DEMO, Path(work) / "app.zip")
        with ZipFile(partial, "a", ZIP_DEFLATED) as archive:
            first = sum(name.endswith(".dex") for name in archive.namelist()) + 1
            for index in range(math.ceil(size / len(dex))):
                archive.writestr(f"classes{first + index}.dex", _renamed(dex, f"bulk{index:03}"))
        partial.replace(apk)


def _source(index: int, dice: random.Random) -> str:
    methods = [
        f"public int method{number}(String text, int count) {{\n"
        + dice.choice(BODIES).format(n=dice.randrange(1, 100_000), call=f"method{dice.randrange(METHODS)}")
        + "\n}"
        for number in range(METHODS)
    ]
    return f"""package dev.seedwalk.demo.{FIRST_PACKAGE};
public class Part{index} {{
  static long changed = {index + 1};
  final java.util.List<String> items = new java.util.ArrayList<>();
  android.view.View view;
  Part{dice.randrange(CLASSES)} other;
  {" ".join(methods)}
}}"""


def _compile(work: Path) -> bytes:
    def run(*command: str) -> None:
        subprocess.run(command, cwd=work, check=True, stdout=sys.stderr)

    for artifact in (ANDROID, R8):
        goal = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy"
        run("mvn", "-q", "-B", goal, f"-Dartifact={artifact}", "-DoutputDirectory=tools", "-Dmdep.stripVersion")
    dice = random.Random(1)
    sources = [f"Part{index}.java" for index in range(CLASSES)]
    for index, name in enumerate(sources):
        (work / name).write_text(_source(index, dice))
    android = "tools/android-all.jar"
    run("javac", "--release", "17", "-g", "-proc:none", "-nowarn", "-cp", android, "-d", "classes", *sources)
    run("jar", "cf", "classes.jar", "-C", "classes", ".")
    d8 = ["java", "-cp", "tools/r8.jar", "com.android.tools.r8.D8", "--release", "--no-desugaring"]
    run(*d8, "--min-api", "26", "--lib", android, "classes.jar")
    return (work / "classes.dex").read_bytes()


def _renamed(dex: bytes, package: str) -> bytes:
    """A name of the same length and prefix keeps every offset, and the order of the strings."""
    body = dex[32:].replace(FIRST_PACKAGE.encode(), package.encode())
    signed = hashlib.sha1(body).digest() + body
    return dex[:8] + zlib.adler32(signed).to_bytes(4, "little") + signed
