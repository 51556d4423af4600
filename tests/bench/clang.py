"""usage: clang.py PTVIEW COMPILES

Records many small compiles on every core. Each must succeed, write the bytes that it writes when it
is not recorded, and become a unit with CPU time for its function.
"""

import itertools
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import at_least, at_most, measure

SOURCES = {
    "a.c": '#include <stddef.h>\n'
           'int work(int *p, size_t n) { int s = 0; while (n--) s += p[n] % 7; return s; }\n',
    "b.cc": "template <class T> struct box { T v; constexpr T get() const { return v; } };\n"
            "static_assert(box<int>{ 1 }.get() == 1, \"\");\n"
            "extern \"C\" int work(int x) { return [=] { return box<int>{ x }.get(); }(); }\n",
}
OPTIONS = ["-c -O0 -g", "-c -O2", "-c -O2 -flto=thin", "-c -O1 -fno-integrated-cc1",
           "-S -O1 -fverbose-asm", "-c -frecord-command-line", "-c -MJ cdb.json"]


def commands() -> list[str]:
    clangs = [f"clang-{version}" for version in range(14, 30) if shutil.which(f"clang-{version}")]
    if not clangs:
        sys.exit("clang.py: no Clang is installed")
    print(f"Recording {', '.join(clangs)}", flush=True)
    return [f"{clang} {options} {source} -o out"
            for options in OPTIONS for source in SOURCES for clang in clangs]


def run_lanes(lanes: list[Path], scripts: list[list[str]], prefix: list[str]) -> None:
    """Each lane runs its script in its own directory, beside the others."""
    for lane, script in zip(lanes, scripts):
        (lane / "script").write_text("\n".join(script) + "\n")
    together = "".join(f"(cd {lane.name} && sh script) & " for lane in lanes) + "wait"
    measure([*prefix, "sh", "-c", together], lanes[0].parent)


def main() -> int:
    ptview, count = str(Path(sys.argv[1]).resolve()), int(sys.argv[2])
    steps = [(number, f"rm -f out; : >cdb.json; {command} && cat out cdb.json")
             for number, command in enumerate(commands())]
    with tempfile.TemporaryDirectory() as work:
        lanes = [Path(work, f"lane{i}") for i in range(max(2, len(os.sched_getaffinity(0))))]
        for lane in lanes:
            lane.mkdir()
            for name, text in {**SOURCES, "same": ""}.items():
                (lane / name).write_text(text)
        run_lanes(lanes, [[f"{step} >plain{number}" for number, step in steps]] * len(lanes), [])
        checks = [f"{step} >both && cmp both plain{number} && echo >>same"
                  for number, step in itertools.islice(itertools.cycle(steps), count)]
        share = -(-count // len(lanes))
        run_lanes(lanes, [checks[i * share:(i + 1) * share] for i in range(len(lanes))],
                  [ptview, "record", "-q", "--"])
        same = sum(len((lane / "same").read_text()) for lane in lanes)
        report = json.loads(subprocess.check_output(
            [ptview, "report", "--by", "function", "--format", "json", "trace.pt"], cwd=work))
    recorded = sum(row["calls"] for row in report["rows"]
                   if row["name"] == "work" and not row["partial"] and row["cpu_ns"])
    return 0 if all([at_least("compiles that succeeded with the same output", same, count),
                     at_least("compiles recorded in all clocks", recorded, count),
                     at_most("warnings", len(report["warnings"]), 0)]) else 1


if __name__ == "__main__":
    sys.exit(main())
