# Each folder of tests is one Criterion program. TEST_FLAGS goes to it: --filter 'query/*'.
TEST_PROGRAMS = unit recorder cli screen
SUPPORT_OBJECTS := $(call objects,$(wildcard tests/support/*.c))
TEST_LIBS = -lcriterion -ljansson $(CURSES_LIBS) $(COMMON_LIBS) -lutil -ldl

.PHONY: test $(TEST_PROGRAMS:%=test-%)
test: $(TEST_PROGRAMS:%=test-%)

$(BUILD)/libsupport.a: $(SUPPORT_OBJECTS)

.SECONDEXPANSION:
$(TEST_PROGRAMS:%=$(BUILD)/tests/%): $(BUILD)/tests/%: $$(call objects,$$(wildcard tests/$$*/*.c)) \
		$(BUILD)/libsupport.a $(BUILD)/libtui.a $(BUILD)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(TEST_LIBS)

$(TEST_PROGRAMS:%=test-%): test-%: $(BUILD)/tests/% all
	ROOT='$(CURDIR)' BUILD='$(abspath $(BUILD))' $< $(TEST_FLAGS)
