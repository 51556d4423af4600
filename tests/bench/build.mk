# How well ptview record watches whole builds, and at what cost. For the options, see
# `python3 tests/bench/build.py --help`; for example BUILD_BENCH='--compiler gcc make idle'.
BENCHMARKS += bench-build

bench-build: all
	python3 -B tests/bench/build.py --ptview '$(BUILD)/ptview' $(BUILD_BENCH)
