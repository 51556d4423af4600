# The viewer on a recorded build of 5,000 units, beside cat and a build a tenth the size.
BENCHMARKS += bench-scale
SCALE_BUILDS = $(BUILD)/bench/scale-builds

$(BUILD)/bench/scale-build: $(call objects,tests/bench/scale_build.c) $(BUILD)/libptrec.a
$(BUILD)/bench/scale: $(call objects,tests/bench/scale.c tests/bench/remote.c) $(BENCH_TARGET) \
		$(BUILD)/libcommon.a
$(BUILD)/bench/scale-build $(BUILD)/bench/scale:
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(COMMON_LIBS) -lutil

$(SCALE_BUILDS)/whole.pt: $(BUILD)/bench/scale-build | $(BUILD)/ptview
	tests/bench/scale.sh '$(BUILD)' '$(@D)'

bench-scale: all $(BUILD)/bench/scale $(SCALE_BUILDS)/whole.pt
	$(BUILD)/bench/scale '$(abspath $(BUILD))/ptview' '$(SCALE_BUILDS)'
