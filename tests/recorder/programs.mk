# The recorder's tests link libptrec with these calls wrapped, so that faults.c can make them fail.
WRAPPED = malloc calloc realloc aligned_alloc strdup strndup mmap64 write posix_fallocate64 \
	fstatfs64 clock_gettime getrusage syscall
$(BUILD)/tests/recorder: TEST_LIBS += $(WRAPPED:%=-Wl,--wrap=%)
$(BUILD)/tests/recorder: $(BUILD)/libptrec.a

# Programs that the tests run or load. The frozen one is built as a user's would be.
PROGRAMS = $(BUILD)/tests/programs
FROZEN = tests/recorder/programs/frozen.c
FROZEN_FLAGS = -I recorder -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror $(LDFLAGS)
FROZEN_C = $(CC) -std=c99 $(CFLAGS) $(FROZEN_FLAGS) -o $@ $(FROZEN)
FROZEN_CXX = $(CXX) -std=c++11 $(filter -fsanitize%,$(CFLAGS)) $(FROZEN_FLAGS) -o $@ -x c++ \
	$(FROZEN) -x none
RECORDER_PROGRAMS = $(addprefix $(PROGRAMS)/,frozen-c frozen-shared frozen-cxx frozen-c-off \
	frozen-cxx-off stress embedded.so)

test-recorder: $(RECORDER_PROGRAMS)
$(RECORDER_PROGRAMS): $(BUILD)/libptrec.a $(BUILD)/libptrec.so recorder/ptrec.h | $(PROGRAMS)
$(filter $(PROGRAMS)/frozen-%,$(RECORDER_PROGRAMS)): $(FROZEN)

$(PROGRAMS):
	@mkdir -p $@
$(PROGRAMS)/frozen-c:
	$(FROZEN_C) $(BUILD)/libptrec.a -pthread
$(PROGRAMS)/frozen-shared:
	$(FROZEN_C) -L$(BUILD) -lptrec '-Wl,-rpath,$$ORIGIN/../..'
$(PROGRAMS)/frozen-cxx:
	$(FROZEN_CXX) $(BUILD)/libptrec.a -pthread
$(PROGRAMS)/frozen-c-off:
	$(FROZEN_C) -DPTREC_DISABLE
$(PROGRAMS)/frozen-cxx-off:
	$(FROZEN_CXX) -DPTREC_DISABLE
$(PROGRAMS)/stress: $(BUILD)/obj/tests/recorder/programs/stress.o
	$(LINK) -o $@ $< $(BUILD)/libptrec.a
# The static library inside a plugin, which a dlclose really unloads.
$(PROGRAMS)/embedded.so:
	$(LINK) -shared -o $@ $(BUILD)/obj/pic/libptrec.o

.PHONY: test-tsan
TSAN_BUILD = $(BUILD)/tsan
test-tsan:
	$(MAKE) 'BUILD=$(TSAN_BUILD)' 'CFLAGS=-O1 -g -fsanitize=thread' \
		'$(TSAN_BUILD)/tests/programs/stress' '$(TSAN_BUILD)/toycc'
	tests/recorder/tsan.sh '$(TSAN_BUILD)'
