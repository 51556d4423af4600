# What ptview record adds to real builds, and how well it names their time. For the options, see
# `python3 tests/bench/record.py --help`; for example RECORD_BENCH='--compiler gcc --pairs 25 cost'.
BENCHMARKS += bench-record
GOOGLETEST ?= /usr/src/googletest

bench-record: all
	python3 -B tests/bench/record.py --ptview '$(BUILD)/ptview' --googletest '$(GOOGLETEST)' \
		$(RECORD_BENCH)
