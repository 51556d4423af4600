"""Makes the top change of each kind that ptview advises, and times it against the prediction.

A machine's speed drifts by more than most savings. So the compiles of one unit (plain, recorded,
and with each change) run at once on one core, where the scheduler interleaves them.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Callable, NamedTuple, Optional

import advice_project
from measuring import at_least, at_most, default_compilers
from record import compiler_named

MOST_ERROR_PERCENT = 25
LEAST_JUDGED_SHARE = 0.05
MOST_INCLUDES_TRIED = 25
SAMPLES = [f"samples/sample{number}_unittest.cc" for number in range(1, 11)]

Item = dict[str, Any]


class Build(NamedTuple):
    root: Path
    command: list[str]  # the compiler and its flags
    sources: list[str]


class Job(NamedTuple):
    directory: Path
    command: list[str]


class Change(NamedTuple):
    item: Item
    build: Build  # with only the units that it affects
    preparation: Optional[Job] = None  # its last word is its output


def compile_job(build: Build, source: str, *flags: str) -> Job:
    return Job(build.root, [*build.command, *flags, "-c", source, "-o", "unit.o"])


def run_together(jobs: dict[str, Job]) -> dict[str, float]:
    """The CPU seconds of each."""
    processes = {name: subprocess.Popen(job.command, cwd=job.directory, stdout=subprocess.DEVNULL)
                 for name, job in jobs.items()}
    seconds = {}
    for name, process in processes.items():
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        seconds[name] = usage.ru_utime + usage.ru_stime
    for name, process in processes.items():
        if process.returncode != 0:
            sys.exit(f"{' '.join(jobs[name].command)}: ended with status {process.returncode}")
    return seconds


def record_job(ptview: str, build: Build, source: str) -> Job:
    trace = build.root / "traces" / f"{Path(source).stem}.pt"
    trace.parent.mkdir(exist_ok=True)
    trace.unlink(missing_ok=True)
    return Job(build.root, [ptview, "record", "--quiet", "-o", str(trace), "--",
                            *compile_job(build, source).command])


def read_advice(ptview: str, build: Build) -> list[Item]:
    command = [ptview, "advise", "--format", "json", "--evidence", "--top", "200", "traces"]
    items: list[Item] = json.loads(subprocess.check_output(command, cwd=build.root))["advice"]
    return items


def copy_for(build: Build, name: str, item: Optional[Item] = None) -> Build:
    root = build.root.with_name(name)
    shutil.rmtree(root, ignore_errors=True)
    shutil.copytree(build.root, root)
    if item is None:
        return build._replace(root=root)
    return Build(root, build.command,
                 [unit["unit"] for unit in item["evidence"] if not unit.get("other_way")])


def compiles(build: Build, sources: list[str]) -> bool:
    jobs = (compile_job(build, source, "-fsyntax-only", "-Wfatal-errors") for source in sources)
    return all(subprocess.run(job.command, cwd=job.directory, capture_output=True,
                              check=False).returncode == 0 for job in jobs)


def drop_include(build: Build, item: Item) -> Optional[Change]:
    changed = copy_for(build, item["kind"], item)
    lines = (changed.root / item["file"]).read_text().splitlines(keepends=True)
    if item["header"] not in lines[item["line"] - 1]:
        sys.exit(f"{item['file']}:{item['line']} does not include {item['header']}")
    lines[item["line"] - 1] = "\n"
    (changed.root / item["file"]).write_text("".join(lines))
    # Where the header comes another way, it may come too late.
    reached = [unit["unit"] for unit in item["evidence"]]
    return Change(item, changed) if compiles(changed, reached) else None


def precompile(build: Build, item: Item) -> Change:
    changed = copy_for(build, item["kind"], item)
    (changed.root / "pch.h").write_text("".join(part["code"] + "\n" for part in item["parts"]))
    output = "pch.h.pch" if "clang" in build.command[0] else "pch.h.gch"
    make = Job(changed.root, [*build.command, "-x", "c++-header", "pch.h", "-o", output])
    use = [*build.command, "-include", "pch.h", "-Werror=invalid-pch"]
    return Change(item, changed._replace(command=use), make)


def extern_template(build: Build, item: Item) -> Change:
    """The declarations follow each unit's includes. The first unit holds the definitions."""
    changed = copy_for(build, item["kind"], item)
    declarations = "".join(part["code"] + "\n" for part in item["parts"])
    for source in changed.sources:
        lines = (changed.root / source).read_text().splitlines(keepends=True)
        last = max(i for i, line in enumerate(lines) if line.startswith("#include"))
        lines.insert(last + 1, declarations)
        if source == changed.sources[0]:
            lines.append(declarations.replace("extern template", "template"))
        (changed.root / source).write_text("".join(lines))
    return Change(item, changed)


MAKERS: dict[str, Callable[[Build, Item], Optional[Change]]] = {
    "drop-include": drop_include, "precompile": precompile, "extern-template": extern_template,
}


def identity(item: Item) -> tuple[Any, ...]:
    template = item["parts"][0]["name"].split("<")[0] if item["kind"] == "extern-template" else ""
    return item["kind"], item["file"], item["line"], template


def top_change(build: Build, items: list[Item], kind: str) -> Optional[Change]:
    ranked = [item for item in items if item["kind"] == kind][:MOST_INCLUDES_TRIED]
    for passed, item in enumerate(ranked):
        change = MAKERS[kind](build, item)
        if change is not None:
            where = f"{item['file']}:{item['line']}: " if item["file"] else ""
            more = f" and {len(item['parts']) - 1} more" if len(item["parts"]) > 1 else ""
            needed = f"; {passed} above it cannot go" if passed else ""
            print(f"  {kind}: {where}{item['parts'][0]['code'][:100]}{more}{needed}", flush=True)
            return change
    print(f"  {kind}: " + (f"none of the top {len(ranked)} can go" if ranked else "no advice"))
    return None


class Round(NamedTuple):
    """In CPU seconds, the last two by kind."""
    total: float
    predicted: dict[str, float]
    measured: dict[str, float]


def run_round(ptview: str, build: Build, changes: dict[str, Change]) -> Round:
    plain = copy_for(build, "plain")
    total = 0.0
    measured = dict.fromkeys(changes, 0.0)
    # These are timed with the first unit, which is reading their real output meanwhile.
    preparations = {f"{kind} preparation": job._replace(command=[*job.command[:-1], "timed.out"])
                    for kind, change in changes.items() if (job := change.preparation)}
    for source in build.sources:
        affected = {kind: compile_job(change.build, source) for kind, change in changes.items()
                    if source in change.build.sources}
        seconds = run_together({"plain": compile_job(plain, source), **affected, **preparations,
                                "recorded": record_job(ptview, build, source)})
        total += seconds["plain"]
        for kind in changes:
            measured[kind] += seconds["plain"] - seconds.get(kind, seconds["plain"])
            measured[kind] -= seconds.get(f"{kind} preparation", 0)
        preparations = {}
    savings = {identity(item): item["saving_ns"] / 1e9
               for item in reversed(read_advice(ptview, build))}
    return Round(total, {kind: savings.get(identity(change.item), 0)
                         for kind, change in changes.items()}, measured)


def judge(kind: str, is_bound: bool, rounds: list[Round]) -> bool:
    total = statistics.median(each.total for each in rounds)
    predicted = total * statistics.median(each.predicted[kind] / each.total for each in rounds)
    measured = total * statistics.median(each.measured[kind] / each.total for each in rounds)
    what = f"{kind}: {predicted:.2f} s, measured {measured:.2f} of {total:.1f} s"
    if max(predicted, measured) <= LEAST_JUDGED_SHARE * total:
        print(f"  {what}: too small to judge", flush=True)
        return True
    if is_bound:
        return at_most(f"{what}, ratio", measured / max(predicted, 1e-9), 1)
    return at_most(f"{what}, % off", 100 * abs(predicted / measured - 1), MOST_ERROR_PERCENT)


def check(ptview: str, build: Build, kinds: list[str], round_count: int) -> list[bool]:
    for source in build.sources:
        run_together({"recorded": record_job(ptview, build, source)})
    items = read_advice(ptview, build)
    changes = {kind: change for kind in kinds if (change := top_change(build, items, kind))}
    for change in changes.values():
        if change.preparation:
            run_together({"preparation": change.preparation})
    rounds = [run_round(ptview, build, changes) for _ in range(round_count)]
    return [at_least("kinds of change made", len(changes), 1),
            *(judge(kind, change.item["upper_bound"], rounds) for kind, change in changes.items())]


def make_project(name: str, root: Path, googletest: Path) -> tuple[list[str], list[str]]:
    """Returns its flags and its sources."""
    if name == "generated":
        return [], advice_project.write(root)
    shutil.copytree(googletest / "googletest", root, ignore=shutil.ignore_patterns("test"))
    return ["-Iinclude"], SAMPLES


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--ptview", type=Path, required=True)
    parser.add_argument("--googletest", type=Path, required=True)
    parser.add_argument("--compiler", action="append", help="default g++ and a Clang")
    parser.add_argument("--kind", action="append", choices=MAKERS, help="default all")
    parser.add_argument("--rounds", type=int, default=1, help="the median counts; default 1")
    parser.add_argument("builds", nargs="*", metavar="PROJECT:LEVEL",
                        default=["generated:0", "generated:2", "googletest:0"],
                        help="default %(default)s")
    options = parser.parse_args()

    os.environ["CCACHE_DISABLE"] = "1"
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    results = []
    for compiler in options.compiler or [compiler_named(c).cxx for c in default_compilers()]:
        for name, _, level in (build.partition(":") for build in options.builds):
            if name not in ("generated", "googletest"):
                parser.error("the projects are generated and googletest")
            print(f"Advice for {name}, {compiler} -O{level}", flush=True)
            with tempfile.TemporaryDirectory() as work:
                root = Path(work) / "recorded"
                flags, sources = make_project(name, root, options.googletest)
                build = Build(root, [compiler, "-std=c++17", f"-O{level}", *flags], sources)
                results += check(str(options.ptview.resolve()), build,
                                 options.kind or list(MAKERS), options.rounds)
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
