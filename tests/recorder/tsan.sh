#!/bin/sh
# usage: tests/recorder/tsan.sh BUILD
# Runs the threaded programs of a ThreadSanitizer build, in each mode of the recorder.
set -eu
build=$1
export TSAN_OPTIONS=halt_on_error=1

# Older sanitizers cannot start where the kernel spreads mappings widely.
run() {
	if setarch "$(uname -m)" -R true 2>/dev/null; then
		setarch "$(uname -m)" -R "$@"
	else
		"$@"
	fi
}

for option in PTREC_CLOCK=default PTREC_CLOCK=exact PTREC_CLOCK=portable PTREC_MEMORY=heap \
	'PTREC_FILTER=~inner' PTREC_FOCUS=:100 PTREC_REPORT=function,unit,close; do
	echo "test-tsan: $option"
	for scene in close reopen exit; do
		run env "$option" PTREC_REPORT_FILE=/dev/null "$build/tests/programs/stress" \
			"$scene" "$build/stress.pt" >/dev/null
	done
	run env "$option" PTREC_REPORT_FILE=/dev/null PTREC_OUT="$build/toy.pt" \
		"$build/toycc" -j 4 recorder/examples/sample.toy >/dev/null
done
