# Verdicts and the gate on real changes to real compiles. For each load and compiler it records
# NOISE_ROUNDS runs of every variant, and judges NOISE_TRIES tries of each.
BENCHMARKS += bench-noise
NOISE_LOADS ?= idle busy
NOISE_ROUNDS ?= 72
NOISE_TRIES ?= 200

$(BUILD)/bench/noise: $(call objects,tests/bench/noise.c tests/bench/noise_pool.c) $(BENCH_TARGET) \
		$(BUILD)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(COMMON_LIBS)

bench-noise: all $(BUILD)/bench/noise
	tests/bench/noise.sh '$(abspath $(BUILD))' $(NOISE_ROUNDS) $(NOISE_TRIES) $(NOISE_LOADS)
