"""Usage: import.py PTVIEW CORPUS

Times ptview and Python's json.load on the traces in CORPUS, in turn, and keeps the best round of
each. ptview also builds, queries and prints the whole tree; Python only parses.
"""

import os
import sys
import tempfile
from pathlib import Path

from measuring import Cost, at_least, at_most, measure

ROUNDS = 3
MEGABYTE = 1_000_000
LEAST_CORPUS_MB = 200
LEAST_SPEED_UP = 7
MOST_MEMORY_MB = 100
LEAST_SHARE_OF_CORES = 0.75

PARSE_ONLY = """
import json, sys
for path in sys.argv[1:]:
    with open(path, "rb") as file:
        json.load(file)
"""


def merged_size(ptview: str, corpus: Path) -> int:
    with tempfile.TemporaryDirectory() as folder:
        merged = Path(folder, "merged.pt")
        measure([ptview, "merge", "-o", str(merged), str(corpus)])
        return merged.stat().st_size


def main(ptview: str, corpus: Path) -> int:
    traces = sorted(corpus.glob("*.json"))
    sizes = [trace.stat().st_size for trace in traces]
    loads: list[Cost] = []
    parses: list[Cost] = []
    for _ in range(ROUNDS):
        loads.append(measure([ptview, "report", "--format", "json", str(corpus)]))
        parses.append(measure([sys.executable, "-c", PARSE_ONLY, *map(str, traces)]))

    load = min(cost.cpu_seconds for cost in loads)
    parse = min(cost.cpu_seconds for cost in parses)
    peak = max(cost.peak_bytes for cost in loads)
    busy = max(cost.cpu_seconds / cost.wall_seconds for cost in loads)
    # A file is read by one core, so the largest bounds how many can be kept busy.
    usable = min(len(os.sched_getaffinity(0)), sum(sizes) / max(sizes))
    packed = Path(f"{corpus}.zst").stat().st_size

    print(f"Import of {len(traces)} Clang traces: ptview {load:.2f} s of CPU, Python {parse:.2f} s")
    results = [
        at_least("JSON, MB", sum(sizes) / MEGABYTE, LEAST_CORPUS_MB),
        at_least("times faster than json.load", parse / load, LEAST_SPEED_UP),
        at_most("peak memory, MB", peak / MEGABYTE, MOST_MEMORY_MB),
        at_least("cores kept busy", busy, usable * LEAST_SHARE_OF_CORES),
        at_most("merged .pt against zstd -19, MB", merged_size(ptview, corpus) / MEGABYTE,
                packed / MEGABYTE),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
