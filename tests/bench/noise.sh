#!/bin/sh
# Usage: noise.sh BUILD JUDGE VARIANTS ROUNDS TRIES idle|busy...
# Records a pool of runs with GCC and with a recent Clang at each load, then has the pools judged.
# They stay in BUILD/bench/JUDGE-runs, where BUILD/bench/JUDGE can judge them again.
set -eu

build=$1
judge=$build/bench/$2
variants=$3
rounds=$4
tries=$5
shift 5
pools=$judge-runs
busy_load=6
loaders=
status=0

for clang in clang-19 clang-20 clang-21 clang-18 clang-17 clang-16; do
	command -v "$clang" >/dev/null && break
done
if ! command -v gcc >/dev/null || ! command -v "$clang" >/dev/null; then
	echo "noise: needs GCC and Clang 16 or later: run make deps bench" >&2
	exit 2
fi

# Other compiles make the load, as they do in CI. The two that are recorded are among them.
start_load() {
	for _ in $(seq $((busy_load - 2))); do
		while gcc -O2 -iquote . -D_GNU_SOURCE -S -o /dev/null common/query/table.c; do :; done &
		loaders="$loaders $!"
	done
}

stop_load() {
	# shellcheck disable=SC2086
	[ -z "$loaders" ] || kill $loaders
	loaders=
}

record() {
	# shellcheck disable=SC2086
	tests/bench/noise-record.sh "$build/ptview" "$1" "$rounds" "$pools/$load-$1" $variants
}

judge() {
	awk -v name="$1 -O2, $load" '{ sum += $1 }
		END { printf "%s: a mean load of %.1f\n", name, sum / NR }' "$pools/$load-$1/load"
	"$judge" "$load" "$tries" "$pools/$load-$1"
}

trap stop_load EXIT
trap 'exit 2' HUP INT TERM
for load in "$@"; do
	if [ "$load" = idle ]; then
		record gcc
		record "$clang"
	else
		start_load
		record gcc &
		recorder=$!
		record "$clang"
		wait "$recorder"
		stop_load
	fi
done
for load in "$@"; do
	judge gcc >"$pools/gcc.txt" &
	judge "$clang" >"$pools/clang.txt" || status=1
	wait $! || status=1
	cat "$pools/gcc.txt" "$pools/clang.txt"
done
exit "$status"
