#!/bin/sh
# Usage: plugin.sh GCC BUILD
# Counts the instructions of the compiler proper with and without the plugin. Under valgrind time
# passes some tens of times more slowly for each instruction, so the recorder closes that many more
# windows and writes that much more often: the figures are upper bounds.
set -eu

gcc=$1
build=$2
work=$build/bench/plugin
target=2
mkdir -p "$work"

cat >"$work/words.cc" <<'SOURCE'
#include <algorithm>
#include <map>
#include <string>
#include <vector>

std::vector<std::string> commonest(const std::vector<std::string> &words)
{
	std::map<std::string, int> counts;
	std::vector<std::string> order;

	for (const auto &word : words)
		if (counts[word]++ == 0)
			order.push_back(word);
	std::sort(order.begin(), order.end(),
		  [&](const auto &left, const auto &right) { return counts[left] > counts[right]; });
	return order;
}
SOURCE

# instructions OPTION...
instructions() {
	# shellcheck disable=SC2086 # GCC may be several words
	$gcc -wrapper "valgrind,--tool=cachegrind,--cache-sim=no,-q,--cachegrind-out-file=$work/counts" \
		-iquote . -D_GNU_SOURCE -S -o /dev/null "$@" 2>"$work/log" || {
		cat "$work/log" >&2
		exit 1
	}
	sed -n 's/^summary: //p' "$work/counts"
}

# measure LEVEL SOURCE
measure() {
	rm -f "$work/trace.pt"
	plain=$(instructions "$1" "$2")
	recorded=$(instructions "$1" "$2" -fplugin="$build/ptrec.so" \
		-fplugin-arg-ptrec-out="$work/trace.pt")
	"$build/ptview" report --timer final "$work/trace.pt" >/dev/null
	awk -v name="$1 ${2##*/}" -v plain="$plain" -v recorded="$recorded" -v target=$target 'BEGIN {
		added = 100 * (recorded - plain) / plain
		printf "%-16s %8.0f M %8.0f M %6.2f%%  at most %d%%%s\n", name, plain / 1e6,
			recorded / 1e6, added, target, added <= target ? "" : "  MISSED"
		exit added > target
	}' || missed=1
}

missed=0
printf '%-16s %10s %10s %7s\n' Instructions plain plugin added
measure -O2 common/format/encode.c
measure -O2 "$work/words.cc"
exit $missed
