# The gate and verdicts on real compiles. For each load and compiler it records GATE_ROUNDS runs of
# a small source and its changes, and NOISE_ROUNDS runs of a larger one. It draws NOISE_TRIES
# comparisons of each kind from them.
BENCHMARKS += bench-noise
NOISE_LOADS ?= idle busy
GATE_ROUNDS ?= 72
NOISE_ROUNDS ?= 60
NOISE_TRIES ?= 1000
GATE_VARIANTS = equal1 equal2 equal3 include-small include-large function-small function-large flag

$(BUILD)/bench/gate $(BUILD)/bench/noise: $(BUILD)/bench/%: $(call objects,tests/bench/%.c \
		tests/bench/noise_pool.c tests/bench/noise_tries.c) $(BENCH_TARGET) \
		$(BUILD)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(COMMON_LIBS)

bench-noise: all $(BUILD)/bench/gate $(BUILD)/bench/noise
	status=0; \
	tests/bench/noise.sh '$(abspath $(BUILD))' gate '$(GATE_VARIANTS)' $(GATE_ROUNDS) \
		$(NOISE_TRIES) $(NOISE_LOADS) || status=1; \
	tests/bench/noise.sh '$(abspath $(BUILD))' noise 'project1 project2' $(NOISE_ROUNDS) \
		$(NOISE_TRIES) $(NOISE_LOADS) && exit $$status
