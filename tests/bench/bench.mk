# Each benchmark is a target bench-NAME, defined in NAME.mk beside this file, that adds itself to
# BENCHMARKS. It prints its figures with their targets, and fails if one is missed.
BENCH_TARGET = $(call objects,tests/bench/target.c)
include $(filter-out %/bench.mk,$(wildcard tests/bench/*.mk))

# One at a time, whatever -j says, as they would disturb each other.
.PHONY: bench $(BENCHMARKS)
bench: all
	$(MAKE) -j1 -k $(BENCHMARKS)
