"""What the include graph adds, for C and C++ at -O0 and -O2.

size  its chunks against the rest of the trace, on ptview's own C sources and on googletest
cost  the instructions in its functions against all others of `ptview record`, under callgrind
"""

import argparse
import os
import re
import struct
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Callable, NamedTuple

from measuring import at_most, default_compilers
from record import (ROOT, Bench, Project, build, compiler_named, projects,
                    recorded, run)

MOST_BYTES_PERCENT = 15
MOST_COST_PERCENT = 1
STREAM_HEADER_SIZE = 12
CHUNK_HEADER_SIZE = 24
CHUNK_MARK = 0xC7

# No one of them calls another. The closing advice counts too, as it is what reads the graph.
IN_COMPILER = {"gcc": {"on_include", "on_header_change"},
               "clang": {"on_directive", "include_graph_attach"}}
IN_PTVIEW = {"put_includes", "directives_are_all", "advice_find"}

# Valgrind is slow, so each unit is small, and its headers weigh more than in most.
C_SOURCE = ROOT / "tui/table/table_draw.c"
CXX_SOURCE = """#include <string>
#include <vector>
std::string join(const std::vector<std::string> &words)
{
	std::string text;
	for (const auto &word : words)
		text += word;
	return text;
}
"""


class Case(NamedTuple):
    family: str
    project: Project
    level: str


def size(bench: Bench, case: Case) -> float:
    run(bench, recorded(bench, build(case.project, case.level)))
    trace = (bench.work / "trace.pt").read_bytes()
    graph = at = 0
    while at < len(trace):
        if trace[at] != CHUNK_MARK:
            at += STREAM_HEADER_SIZE
            continue
        length = CHUNK_HEADER_SIZE + struct.unpack_from("<I", trace, at + 12)[0]
        graph += length if trace[at + 1] == ord("G") else 0
        at += length
    if graph == 0:
        sys.exit(f"graph: {case.project.command[0]} recorded none")
    return 100 * graph / (len(trace) - graph)


def cost(bench: Bench, case: Case) -> float:
    (bench.work / "join.cc").write_text(CXX_SOURCE)
    source = C_SOURCE if case.project.language == "C" else bench.work / "join.cc"
    command = [*case.project.command, case.level, "-c", str(source)]
    run(bench, recorded(bench, command))  # The first sight of a compiler is not measured.
    run(bench, ["valgrind", "--tool=callgrind", "--trace-children=yes", "--compress-strings=no",
                "--callgrind-out-file=counts.%p", *recorded(bench, command)])
    total = 0
    counts = dict.fromkeys(IN_COMPILER[case.family] | IN_PTVIEW, 0)
    for path in bench.work.glob("counts.*"):
        text = path.read_text(errors="replace")
        total += sum(map(int, re.findall(r"^totals: (\d+)", text, re.MULTILINE)))
        # A call's line gives the instructions of the function and of all that it called.
        for name, count in re.findall(r"^cfn=(\w+).*\ncalls=.*\n\S+ (\d+)", text, re.MULTILINE):
            if name in counts:
                counts[name] += int(count)
    if 0 in counts.values():
        sys.exit(f"graph: some of its functions were not seen: {counts}")
    rest = total - sum(counts.values())
    print(f"  of the next for {case.project.command[0]} {case.level}, the closing advice is "
          f"{100 * counts['advice_find'] / rest:.2f}", flush=True)
    return 100 * sum(counts.values()) / rest


PARTS: dict[str, tuple[Callable[[Bench, Case], float], str, float]] = {
    "size": (size, "bytes", MOST_BYTES_PERCENT),
    "cost": (cost, "instructions", MOST_COST_PERCENT),
}


def check(bench: Bench, part: str, cases: list[Case], jobs: int) -> bool:
    measure, unit, target = PARTS[part]

    def measure_apart(case: Case) -> float:
        with tempfile.TemporaryDirectory() as work:
            return measure(bench._replace(work=Path(work)), case)

    with ThreadPoolExecutor(jobs) as pool:
        results = [at_most(f"{unit} added, {case.project.command[0]} {case.level}, %", figure,
                           target)
                   for case, figure in zip(cases, pool.map(measure_apart, cases))]
    return all(results)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--ptview", type=Path, required=True)
    parser.add_argument("--googletest", type=Path, required=True)
    parser.add_argument("--compiler", action="append", help="a C compiler; default gcc and a Clang")
    parser.add_argument("--share", type=float, default=0.2,
                        help="of each project's sources, for the size; default 0.2")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)),
                        help="nothing is timed, so the default is one for each core")
    parser.add_argument("parts", nargs="*", metavar="PART", help="default all")
    options = parser.parse_args()
    if not set(options.parts) <= set(PARTS):
        parser.error(f"the parts are {' and '.join(PARTS)}")

    os.environ["CCACHE_DISABLE"] = "1"
    bench = Bench(str(options.ptview.resolve()), Path(), 0, options.share,
                  options.googletest.resolve())
    cases = [Case(compiler.family, project, level)
             for compiler in map(compiler_named, options.compiler or default_compilers())
             for project in projects(bench, compiler) for level in ("-O0", "-O2")]
    print("The include graph", flush=True)
    results = [check(bench, part, cases, options.jobs) for part in options.parts or PARTS]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
