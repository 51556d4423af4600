# Shifts in series of real compiles, drawn from pools as in noise.mk, and the first screen of a
# long history. For each load and compiler it records HISTORY_ROUNDS runs of three variants.
BENCHMARKS += bench-history
HISTORY_LOADS ?= idle busy
HISTORY_ROUNDS ?= 45
HISTORY_TRIES ?= 200

$(BUILD)/bench/history: $(call objects,tests/bench/history.c tests/bench/remote.c) \
		$(BENCH_TARGET) $(BUILD)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(COMMON_LIBS) -lutil

bench-history: all $(BUILD)/bench/history
	status=0; \
	tests/bench/noise.sh '$(abspath $(BUILD))' history 'equal1 include-step function-step' \
		$(HISTORY_ROUNDS) $(HISTORY_TRIES) $(HISTORY_LOADS) || status=1; \
	$(BUILD)/bench/history screen '$(abspath $(BUILD))/ptview' \
		'$(BUILD)/bench/history-runs/$(firstword $(HISTORY_LOADS))-gcc' && exit $$status
