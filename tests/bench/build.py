"""Watches whole builds of some of ptview's own C sources. The witnesses are bash's time, which
gives wait4's figure to the millisecond, and time(1) for memory.

make, cmake, meson, autoconf
         the share of CPU time in named steps, the total against wait4's, the watcher's cost,
         and the outputs against those of a plain build
special  the same outputs from sanitized, static and setuid programs, and from a debugger
peak     a step's peak memory against time's, beside a larger step
idle     the cost of waiting on 64 idle jobs
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from measuring import at_least, at_most, default_compilers, measure

ROOT = Path(__file__).resolve().parents[2]
LEAST_NAMED_PERCENT = 97
MOST_TOTAL_DIFFERENCE_PERCENT = 1
MOST_COST_PERCENT = 1
MOST_PEAK_DIFFERENCE_PERCENT = 5
MOST_IDLE_PERCENT = 2
IDLE_JOBS = 64
IDLE_SECONDS = 5
FLAGS = f"-O2 -g -D_GNU_SOURCE -iquote{ROOT}"

# The shell's parent is ptview, whose CPU time between the two readings is the cost of watching.
WATCHED = """LC_NUMERIC=C
read before rest </proc/$PPID/schedstat
TIMEFORMAT='%3U %3S'
{ time sh -c "$0" >log 2>&1; } 2>witness || { cat log >&2; exit 1; }
read after rest </proc/$PPID/schedstat
echo $((after - before)) >cost"""


class System(NamedTuple):
    files: dict[str, str]  # in which PARTS stands for the sources
    prepare: str
    configure: str
    build: str


SYSTEMS = {
    "make": System(
        {"Makefile": "app: main.o libpart.a; $(CC) -o $@ $^\n"
                     "libpart.a: $(patsubst %.c,%.o,PARTS); $(AR) rc $@ $^\n"},
        "true", "", "make -j$(nproc)"),
    "cmake": System(
        {"CMakeLists.txt": "cmake_minimum_required(VERSION 3.13)\nproject(app C)\n"
                           "add_library(part PARTS)\nadd_executable(app main.c)\n"
                           "target_link_libraries(app part)\n"},
        "true", "cmake -GNinja -B out", "ninja -C out"),
    "meson": System(
        {"meson.build": "project('app', 'c')\n"
                        "part = static_library('part', 'PARTS'.split())\n"
                        "executable('app', 'main.c', link_with: part)\n"},
        "true", "meson setup out", "ninja -C out"),
    "autoconf": System(
        {"configure.ac": "AC_INIT([app], [1])\nAM_INIT_AUTOMAKE([foreign])\nAC_PROG_CC\n"
                         "AC_PROG_RANLIB\nAC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n",
         "Makefile.am": "noinst_LIBRARIES = libpart.a\nlibpart_a_SOURCES = PARTS\n"
                        "bin_PROGRAMS = app\napp_SOURCES = main.c\napp_LDADD = libpart.a\n"},
        "autoreconf -i 2>/dev/null", "./configure", "make -j$(nproc)"),
}


class Watched(NamedTuple):
    build: dict[str, Any]
    rows: list[dict[str, Any]]
    witness_ns: float
    cost_ns: int


def watch(ptview: str, work: Path, command: str) -> Watched:
    (work / "trace.pt").unlink(missing_ok=True)
    with open(work / "notes", "w", encoding="utf-8") as notes:
        measure([ptview, "record", "-q", "--", "bash", "-c", WATCHED, command], work, notes)
    table = json.loads(subprocess.check_output(
        [ptview, "report", "--by", "step", "--format", "json", "trace.pt"], cwd=work))
    if table["warnings"]:
        sys.exit(f"{command}: {table['warnings'][0]}")
    seconds = sum(float(word) for word in (work / "witness").read_text().split())
    return Watched(table["traces"][0]["build"], table["rows"], seconds * 1e9,
                   int((work / "cost").read_text()))


def write_project(work: Path, system: System, count: int) -> None:
    """The sources are spread evenly over the sizes, so small ones keep their part."""
    ordered = sorted((ROOT / "common").rglob("*.c"), key=lambda path: (path.stat().st_size, path))
    names = [f"part{i}.c" for i in range(count)]
    for i, name in enumerate(names):
        shutil.copy(ordered[int((i + 0.5) * len(ordered) / count)], work / name)
    (work / "main.c").write_text("int main(void) { return 0; }\n")
    for name, text in system.files.items():
        (work / name).write_text(text.replace("PARTS", " ".join(names)))
    measure(["sh", "-c", system.prepare], work)


def named_percent(watched: Watched) -> float:
    named = sum(row["cpu_ns"] for row in watched.rows if row["program"] is not None)
    return float(100 * named / watched.build["cpu_ns"])


def judge(what: str, watched: Watched) -> list[bool]:
    cpu_ns = watched.build["cpu_ns"]
    return [
        at_least(f"{what}: named steps, % of {cpu_ns / 1e9:.1f} s of CPU time",
                 named_percent(watched), LEAST_NAMED_PERCENT),
        at_most(f"{what}: the total against wait4's, %",
                100 * abs(cpu_ns / watched.witness_ns - 1), MOST_TOTAL_DIFFERENCE_PERCENT),
        at_most(f"{what}: the watcher's cost, %", 100 * watched.cost_ns / cpu_ns,
                MOST_COST_PERCENT),
    ]


def take_outputs(work: Path) -> dict[Path, bytes]:
    """Removes them, so that the next build makes them again."""
    outputs = {path: path.read_bytes() for pattern in ("*.o", "*.a", "app")
               for path in work.rglob(pattern)}
    for path in outputs:
        path.unlink()
    return outputs


def whole_build(ptview: str, work: Path, system: System, compiler: str, count: int) -> list[bool]:
    """The targets are for the build. Configuring is shown too: most of it is too short to see."""
    write_project(work, system, count)
    settings = f"export CC={compiler} CFLAGS='{FLAGS}'; "
    if system.configure:
        watched = watch(ptview, work, settings + system.configure)
        cpu_ns = watched.build["cpu_ns"]
        print(f"  configuring, {cpu_ns / 1e9:.1f} s: named steps {named_percent(watched):.0f}%, "
              f"the watcher's cost {100 * watched.cost_ns / cpu_ns:.1f}% (no target)", flush=True)
    results = judge("building", watch(ptview, work, settings + system.build))
    recorded = take_outputs(work)
    measure(["sh", "-c", f"{settings}{system.build} 2>/dev/null"], work)
    plain = take_outputs(work)
    same = sum(plain.get(path) == content for path, content in recorded.items())
    return [*results, at_least("outputs that a plain build makes the same", same,
                               max(len(plain), count))]


def special(ptview: str, work: Path) -> list[bool]:
    """Each prints something that shows that it worked. Only root can give a file away."""
    (work / "leak.c").write_text(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
        "int main(void) { for (int i = 0; i < 9; i++) malloc(7); usleep(200000);\n"
        '  printf("user %d\\n", geteuid()); return 0; }\n')
    cases = {
        "sanitized": ("gcc -w -fsanitize=address leak.c -o run; ./run 2>&1 | grep SUMMARY", "leaked"),
        "static": ("gcc -w -static leak.c -o run; ./run", "user"),
        "setuid": ("gcc -w leak.c -o run; chown 65534 run; chmod u+s run; ./run", "user"),
        "debugged": ("gcc -w -g leak.c -o run; gdb -batch -ex 'break main' -ex run -ex next "
                     "-ex 'print 6 * 7' ./run", "= 42"),
    }
    results = []
    for name, (command, sign) in cases.items():
        plain, recorded = (
            subprocess.run([*prefix, "sh", "-c", f"exec 2>&1; rm -f run; {command}; cksum run"],
                           cwd=work, check=True, capture_output=True, text=True).stdout
            for prefix in ([], [ptview, "record", "-o", f"{name}.pt", "--"]))
        results.append(at_most(f"a {name} program: outputs that differ",
                               recorded != plain or sign not in plain, 0))
    return results


def peak(ptview: str, work: Path) -> list[bool]:
    """It grows to its very end. The kernel's own highest peak is the other step's, and no help."""
    (work / "grow.py").write_text(
        "import os, time\nheld = []\nwhile time.process_time() < 1:\n"
        "    held.append(b'x' * 100_000)\n    sum(range(50_000))\nos._exit(0)\n")
    (work / "large.py").write_text("held = b'x' * 600_000_000\n")
    watched = watch(ptview, work, f"{sys.executable} large.py; "
                                  f"env time -f %M -o peak {sys.executable} grow.py")
    seen = max(row["peak_bytes"] or 0 for row in watched.rows if row["name"].endswith(" grow.py"))
    witness = 1024 * int((work / "peak").read_text())
    return [at_most(f"a peak of {witness >> 20} MiB against time's, %",
                    100 * abs(seen / witness - 1), MOST_PEAK_DIFFERENCE_PERCENT)]


def idle(ptview: str, work: Path) -> list[bool]:
    watched = watch(ptview, work,
                    f"for job in $(seq {IDLE_JOBS}); do sleep {IDLE_SECONDS} & done; wait")
    return [at_most(f"waiting on {IDLE_JOBS} jobs, % of a core",
                    100 * watched.cost_ns / watched.build["wall_ns"], MOST_IDLE_PERCENT)]


OTHER_PARTS = {"special": special, "peak": peak, "idle": idle}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--ptview", required=True)
    parser.add_argument("--compiler", action="append", help="default: gcc and a Clang")
    parser.add_argument("--sources", type=int, default=40, help="how many (default 40)")
    parser.add_argument("parts", nargs="*", default=[*SYSTEMS, *OTHER_PARTS])
    options = parser.parse_args()
    ptview = str(Path(options.ptview).resolve())
    results = []
    for part in options.parts:
        for compiler in (options.compiler or default_compilers()) if part in SYSTEMS else [""]:
            print(f"{part} {compiler}".rstrip(), flush=True)
            with tempfile.TemporaryDirectory() as work:
                if part in SYSTEMS:
                    results += whole_build(ptview, Path(work), SYSTEMS[part], compiler,
                                           options.sources)
                else:
                    results += OTHER_PARTS[part](ptview, Path(work))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
