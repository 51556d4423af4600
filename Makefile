BUILD ?= build
CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

VERSION := $(shell sed -n 's/.*PTVIEW_VERSION "\(.*\)"/\1/p' common/version.h)

WARNINGS = -Wall -Wextra
STRICT_WARNINGS = -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
PROJECT_CPPFLAGS = -iquote . -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64
COMPILE = $(CC) -std=c11 -pthread $(PROJECT_CPPFLAGS) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS)

COMMON_LIBS = -lbsd -lzstd -lz -liberty -lm
CURSES_LIBS = $(shell $(PKG_CONFIG) --libs ncursesw 2>/dev/null || echo -lncursesw)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
COMMON_OBJECTS := $(call objects,$(wildcard common/*/*.c common/*/*/*.c))
TUI_OBJECTS := $(call objects,$(wildcard tui/*/*.c tui/*/*/*.c))

.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/ptview

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

$(COMMON_OBJECTS) $(TUI_OBJECTS): WARNINGS += $(STRICT_WARNINGS)

$(BUILD)/libcommon.a: $(COMMON_OBJECTS)
$(BUILD)/libtui.a: $(TUI_OBJECTS)
$(BUILD)/libcommon.a $(BUILD)/libtui.a:
	@rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/ptview: $(BUILD)/obj/tui/main.o $(BUILD)/libtui.a $(BUILD)/libcommon.a
	$(LINK) -o $@ $^ $(CURSES_LIBS) $(COMMON_LIBS)

clean:
	rm -rf $(BUILD)

-include recorder/recorder.mk recorder/gcc/plugin.mk tests/tests.mk tests/fuzz/fuzz.mk tests/bench/bench.mk
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
