"""Records real builds: ptview's own C sources, and the libraries of googletest.

cost     CPU time that the whole command adds: the median over pairs of runs, in shuffled order
outside  the share of CPU time in [outside source]
header   a header's time after other headers, against alone
witness  the timers over 2%, against the compiler's own report of the same run
idle     the time of `ptview record -- true`
"""

import argparse
import json
import os
import random
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any, Callable, NamedTuple

from measuring import at_most, default_compilers, measure

ROOT = Path(__file__).resolve().parents[2]
MOST_ADDED_PERCENT = {("gcc", "C"): 4, ("clang", "C"): 8, ("gcc", "C++"): 10, ("clang", "C++"): 10}
MOST_ADDED_WITH_DETAIL_PERCENT = 25
MOST_OUTSIDE_PERCENT = 10
MOST_HEADER_DIFFERENCE_PERCENT = 20
MOST_GCC_DIFFERENCE_PERCENT = 20
MOST_CLANG_DIFFERENCE_PERCENT = 5
LEAST_WITNESSED_SHARE = 0.02
MOST_IDLE_MS = 10
IDLE_RUNS = 21
HEADER_STRUCTS = 5000

Row = dict[str, Any]


class Compiler(NamedTuple):
    c: str
    cxx: str
    family: str  # gcc or clang


class Project(NamedTuple):
    language: str
    command: list[str]  # the compiler and its flags
    sources: list[Path]


class Bench(NamedTuple):
    ptview: str
    work: Path
    pairs: int
    share: float
    googletest: Path


def compiler_named(name: str) -> Compiler:
    before, family, after = name.rpartition("clang" if "clang" in Path(name).name else "gcc")
    return Compiler(name, before + {"gcc": "g++", "clang": "clang++"}[family] + after, family)


def sample(sources: list[Path], share: float) -> list[Path]:
    """Spread evenly over the sizes, so that it keeps the project's mix of large and small."""
    ordered = sorted(sources, key=lambda source: (source.stat().st_size, source))
    count = max(1, round(len(ordered) * share))
    return [ordered[int((i + 0.5) * len(ordered) / count)] for i in range(count)]


def projects(bench: Bench, compiler: Compiler) -> list[Project]:
    own = [source for top in ("common", "tui") for source in (ROOT / top).rglob("*.c")]
    libraries = [bench.googletest / "googletest", bench.googletest / "googlemock"]
    theirs = [source for library in libraries for source in (library / "src").glob("*.cc")
              if not source.name.endswith(("-all.cc", "_main.cc"))]
    includes = [f"-I{path}" for library in libraries for path in (library, library / "include")]
    return [
        Project("C", [compiler.c, "-std=c11", "-D_GNU_SOURCE", f"-iquote{ROOT}"],
                sample(own, bench.share)),
        Project("C++", [compiler.cxx, "-std=c++17", *includes], sample(theirs, bench.share)),
    ]


def build(project: Project, *flags: str) -> list[str]:
    compiles = [shlex.join([*project.command, *flags, "-c", str(source), "-o", f"{number}.o"])
                for number, source in enumerate(project.sources)]
    return ["sh", "-ec", "\n".join(compiles)]


def run(bench: Bench, command: list[str]) -> float:
    """Returns CPU seconds. Standard error goes to the file `log`."""
    with open(bench.work / "log", "w", encoding="utf-8") as log:
        return measure(command, bench.work, log).cpu_seconds


def recorded(bench: Bench, command: list[str], *options: str) -> list[str]:
    (bench.work / "trace.pt").unlink(missing_ok=True)
    return [bench.ptview, "record", *options, "--", *command]


def report(bench: Bench, by: str) -> tuple[Row, list[Row]]:
    """The total and the rows of the last recording. Fails if it left no trace."""
    command = [bench.ptview, "report", "--by", by, "--format", "json", "trace.pt"]
    table = json.loads(subprocess.check_output(command, cwd=bench.work))
    return table["total"], table["rows"]


def cost(bench: Bench, compiler: Compiler) -> list[bool]:
    results = []
    shuffler = random.Random(1)
    for project in projects(bench, compiler):
        command = build(project, "-O2")
        targets = {"": MOST_ADDED_PERCENT[compiler.family, project.language]}
        if compiler.family == "gcc":
            targets["--detail"] = MOST_ADDED_WITH_DETAIL_PERCENT
        ratios: dict[str, list[float]] = {option: [] for option in targets}
        for _ in range(bench.pairs):
            seconds = {}
            for side in shuffler.sample(["plain", *targets], len(targets) + 1):
                if side == "plain":
                    seconds[side] = run(bench, command)
                    continue
                seconds[side] = run(bench, recorded(bench, command, *side.split()))
                if len(report(bench, "unit")[1]) != len(project.sources):
                    sys.exit(f"record: not every compile by {project.command[0]} was recorded")
            for option in targets:
                ratios[option].append(100 * (seconds[option] / seconds["plain"] - 1))
        for option, target in targets.items():
            added = ratios[option]
            what = (f"CPU added, {len(project.sources)} {project.language} files {option}".rstrip()
                    + f", % ({min(added):.0f} to {max(added):.0f})")
            results.append(at_most(what, statistics.median(added), target))
    return results


def outside(bench: Bench, compiler: Compiler) -> list[bool]:
    results = []
    for project in projects(bench, compiler):
        for level in ("-O0", "-O2"):
            run(bench, recorded(bench, build(project, level)))
            total, rows = report(bench, "source")
            (rest,) = (row["cpu_ns"] for row in rows if row["name"] == "[outside source]")
            results.append(at_most(f"[outside source], {project.language} {level}, %",
                                   100 * rest / total["cpu_ns"], MOST_OUTSIDE_PERCENT))
    return results


def header(bench: Bench, compiler: Compiler) -> list[bool]:
    (bench.work / "big.h").write_text("".join(
        f"struct S{i} {{ int a, b; int sum() const {{ return a + b; }} }};\n"
        for i in range(HEADER_STRUCTS)))
    (bench.work / "alone.cc").write_text('#include "big.h"\n')
    (bench.work / "after.cc").write_text('#include <map>\n#include <vector>\n#include "big.h"\n')

    def header_ns(source: str) -> int:
        run(bench, recorded(bench, [compiler.cxx, "-c", source]))
        rows = report(bench, "header")[1]
        return sum(row["cpu_ns"] for row in rows if "big.h" in row["name"])

    ratio = statistics.median(header_ns("after.cc") / header_ns("alone.cc")
                              for _ in range(bench.pairs))
    return [at_most("a header after others against alone, % apart", abs(100 * (ratio - 1)),
                    MOST_HEADER_DIFFERENCE_PERCENT)]


def gcc_report_seconds(log: str) -> Counter[str]:
    """Each row's elapsed time, which is its last figure in seconds."""
    seconds: Counter[str] = Counter()
    for name, figures in re.findall(r"^ \|?(\S.*?) *: +(\d.*)$", log, re.MULTILINE):
        seconds[name] += float(re.findall(r"\d+\.\d+", figures)[-1])
    return seconds


def witness_gcc(bench: Bench, compiler: Compiler) -> list[bool]:
    """Up to GCC 14 the report counts ticks of 10 ms, so a row under a second is itself rough."""
    results = []
    for project in projects(bench, compiler):
        run(bench, recorded(bench, build(project, "-O2", "-ftime-report"), "--detail"))
        theirs = gcc_report_seconds((bench.work / "log").read_text())
        ours = {row["name"]: row["elapsed_ns"] / 1e9 for row in report(bench, "timer")[1]
                if row.get("group") == "gcc" or row["name"] == "garbage collection"}
        # The report's phases are sums of its other rows, and the trace has phases of its own.
        shared = [name for name, seconds in theirs.most_common()
                  if seconds > LEAST_WITNESSED_SHARE * theirs["TOTAL"]
                  and not name.startswith(("TOTAL", "phase ", "callgraph functions expansion",
                                           "callgraph ipa passes"))]
        results += [at_most(f"{project.language}: {name} ({theirs[name]:.2f} s), % apart",
                            abs(100 * (ours.get(name, 0) / theirs[name] - 1)),
                            MOST_GCC_DIFFERENCE_PERCENT) for name in shared]
    return results


def clang_spans(path: Path) -> list[tuple[int, int, str]]:
    """Start and end in microseconds, and the timer. A header may be a pair of events."""
    events = json.loads(path.read_bytes())["traceEvents"]
    spans = []
    for event, following in zip(events, events[1:]):
        name = event["name"]
        if event["ph"] == "b":
            spans.append((event["ts"], following["ts"], name))
        elif event["ph"] == "X" and not name.startswith("Total "):
            timer = event["args"]["detail"] if name in ("RunPass", "RunLoopPass") else name
            spans.append((event["ts"], event["ts"] + event["dur"], timer))
    return sorted(spans)


def witness_clang(bench: Bench, compiler: Compiler) -> list[bool]:
    results = []
    for project in projects(bench, compiler):
        run(bench, recorded(bench, build(project, "-O2", "-ftime-trace",
                                         "-ftime-trace-granularity=0")))
        calls: Counter[str] = Counter()
        micros: Counter[str] = Counter()
        for number in range(len(project.sources)):
            counted_until: Counter[str] = Counter()  # a timer inside itself counts once
            for start, end, name in clang_spans(bench.work / f"{number}.json"):
                calls[name] += 1
                micros[name] += max(0, end - max(start, counted_until[name]))
                counted_until[name] = max(end, counted_until[name])
        ours = {row["name"]: row for row in report(bench, "timer")[1]}
        apart = {name: abs(100 * (ours[name]["elapsed_ns"] / 1000 / micros[name] - 1))
                 for name in micros
                 if micros[name] > LEAST_WITNESSED_SHARE * micros["ExecuteCompiler"]}
        worst = max(apart, key=apart.__getitem__)
        results += [
            at_most(f"{project.language}: of {len(calls)} timers, those with other calls",
                    sum(ours.get(name, {}).get("calls") != calls[name] for name in calls), 0),
            at_most(f"{project.language}: worst of {len(apart)}, {worst[:32]}, % apart",
                    apart[worst], MOST_CLANG_DIFFERENCE_PERCENT)]
    return results


WITNESSES: dict[str, Callable[[Bench, Compiler], list[bool]]] = {"gcc": witness_gcc,
                                                                 "clang": witness_clang}


def witness(bench: Bench, compiler: Compiler) -> list[bool]:
    return WITNESSES[compiler.family](bench, compiler)


def idle(bench: Bench) -> bool:
    with open(os.devnull, "w", encoding="utf-8") as sink:
        runs = [measure(recorded(bench, ["true"]), bench.work, sink) for _ in range(IDLE_RUNS)]
    return at_most("ptview record -- true, ms",
                   1000 * statistics.median(cost.wall_seconds for cost in runs), MOST_IDLE_MS)


PARTS = {"cost": cost, "outside": outside, "header": header, "witness": witness}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--ptview", type=Path, required=True)
    parser.add_argument("--googletest", type=Path, required=True)
    parser.add_argument("--compiler", action="append", help="a C compiler; default gcc and a Clang")
    parser.add_argument("--pairs", type=int, default=5, help="25 resolve about 1%%; default 5")
    parser.add_argument("--share", type=float, default=0.2,
                        help="of each project's sources; default 0.2")
    parser.add_argument("parts", nargs="*", metavar="PART", help="default all")
    options = parser.parse_args()
    parts = options.parts or [*PARTS, "idle"]
    if not set(parts) <= {*PARTS, "idle"}:
        parser.error(f"the parts are {', '.join(PARTS)} and idle")

    os.environ["CCACHE_DISABLE"] = "1"
    results = []
    with tempfile.TemporaryDirectory() as work:
        bench = Bench(str(options.ptview.resolve()), Path(work), options.pairs, options.share,
                      options.googletest.resolve())
        for compiler in map(compiler_named, options.compiler or default_compilers()):
            print(f"Recording {compiler.c}", flush=True)
            # The first sight of a compiler, which may build a plugin, is not measured.
            (bench.work / "first.c").write_text("int first;\n")
            for driver in (compiler.c, compiler.cxx):
                run(bench, recorded(bench, [driver, "-c", "first.c"]))
            for name, part in PARTS.items():
                results += part(bench, compiler) if name in parts else []
        if "idle" in parts:
            print("Recording nothing")
            results.append(idle(bench))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
