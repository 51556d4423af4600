# make              ptview, libptrec and the GCC plugin, in build/
# make deps GOAL    first install the packages that GOAL needs
# make demo         record a real build, and show where its time went
# make test         also: test-unit, test-cli, test-screen, test-recorder, test-tsan
# make bench, make fuzz
# make lint         LINT_CHECKS=... picks among format, folders, tidy, shell and manual
# make install      with PREFIX and DESTDIR; also uninstall and dist

ifneq ($(filter deps,$(MAKECMDGOALS)),)
include .make/deps.mk
else

BUILD = build
CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

VERSION := $(shell sed -n 's/.*PTVIEW_VERSION "\(.*\)"/\1/p' common/version.h)

WARNINGS = -Wall -Wextra
STRICT_WARNINGS = -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
PROJECT_CPPFLAGS = -iquote . -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64
COMPILE = $(CC) -std=c11 -pthread $(PROJECT_CPPFLAGS) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS)

COMMON_LIBS = -lbsd -lzstd -lz -liberty -lm $(LDLIBS)
CURSES_LIBS = $(shell $(PKG_CONFIG) --libs ncursesw 2>/dev/null || echo -lncursesw -ltinfo)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
COMMON_OBJECTS := $(call objects,$(wildcard common/*/*.c common/*/*/*.c))
TUI_OBJECTS := $(call objects,$(wildcard tui/*/*.c tui/*/*/*.c))
MAIN_OBJECT := $(call objects,tui/main.c)

.PHONY: all clean lint
.DELETE_ON_ERROR:
.SUFFIXES:

all: $(BUILD)/ptview

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

$(COMMON_OBJECTS) $(TUI_OBJECTS) $(MAIN_OBJECT): WARNINGS += $(STRICT_WARNINGS)

# q, as r would let one folder's object replace another's of the same name.
$(BUILD)/libcommon.a: $(COMMON_OBJECTS)
$(BUILD)/libtui.a: $(TUI_OBJECTS)
$(BUILD)/libcommon.a $(BUILD)/libtui.a $(BUILD)/libsupport.a:
	@rm -f $@
	$(AR) qcs $@ $^

$(BUILD)/ptview: $(MAIN_OBJECT) $(BUILD)/libtui.a $(BUILD)/libcommon.a
	$(LINK) -o $@ $^ $(CURSES_LIBS) $(COMMON_LIBS)

lint:
	@.make/lint $(LINT_CHECKS)

clean:
	rm -rf $(BUILD)

# Else `make -j clean all` would remove what it builds.
ifneq ($(filter clean,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

include recorder/recorder.mk recorder/gcc/plugin.mk recorder/llvm/hook.mk
include .make/install.mk tests/tests.mk tests/fuzz/fuzz.mk tests/bench/bench.mk
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

endif
