# GCC's plugin, and what ptview record needs to load it.

# The compiler that the plugin is for, and is built with, whatever CC says.
PLUGIN_GCC ?= gcc
PLUGIN_INCLUDE := $(shell $(PLUGIN_GCC) -print-file-name=plugin 2>/dev/null)/include
PLUGIN_CC1PLUS := $(shell $(PLUGIN_GCC) -print-prog-name=cc1plus 2>/dev/null)

# A compiler has no sanitizer's run time to offer, and objcopy cannot edit the bytecode of LTO.
for_guest = $(filter-out -fsanitize% -fno-sanitize% -flto% -static% -no-pie -pie,$(1))

# With these, ptview record reaches a GCC, also one that was moved, and builds the plugin for it.
PLUGIN_KIT = $(addprefix $(BUILD)/ptrec-gcc/,wrapper redirect.so provide plugin.cc libptrec.o \
	exports.map)
PLUGIN_SOURCES := $(wildcard recorder/gcc/*/*.cc recorder/gcc/*.cc)

PLUGINS =
ifeq ($(words $(wildcard $(PLUGIN_INCLUDE)/gcc-plugin.h $(PLUGIN_CC1PLUS))),2)
PLUGINS += $(BUILD)/ptrec.so
else
all: plugin-left-out
endif
all: $(PLUGINS) $(PLUGIN_KIT)

.PHONY: plugin-left-out demo
plugin-left-out:
	@echo "Left out the GCC plugin, $(BUILD)/ptrec.so: it needs g++ and the plugin headers of" \
		"$(PLUGIN_GCC) (gcc-N-plugin-dev), which 'make deps' installs." >&2

$(BUILD)/obj/guest/%.o: %.c
	@mkdir -p $(@D)
	$(call for_guest,$(COMPILE)) $(STRICT_WARNINGS) -fPIC -fvisibility=hidden -c -o $@ $<

$(BUILD)/ptrec-gcc/provide $(BUILD)/ptrec-gcc/exports.map: $(BUILD)/ptrec-gcc/%: recorder/gcc/%
	@mkdir -p $(@D)
	cp $< $@

# One file, as GCC's headers take far longer to compile than the plugin itself.
$(BUILD)/ptrec-gcc/plugin.cc: .make/amalgamate $(PLUGIN_SOURCES) $(wildcard recorder/gcc/*.h \
		recorder/gcc/*/*.h recorder/guest/*.h recorder/ptrec.h common/*.h common/format/*.h)
	@mkdir -p $(@D)
	.make/amalgamate $(PLUGIN_SOURCES) >$@

$(BUILD)/ptrec-gcc/libptrec.o: $(patsubst %.c,$(BUILD)/obj/guest/%.o,$(PTREC_SOURCES) \
		recorder/guest/imports.c recorder/guest/peak.c)
	@mkdir -p $(@D)
	$(CC) $(filter -m% --target=%,$(CFLAGS)) -r -nostdlib -o $@ $^

$(BUILD)/obj/tui/gcc_wrapper.o: WARNINGS += $(STRICT_WARNINGS)
# It starts once for every compile, so it takes from libc what libbsd has too.
$(BUILD)/ptrec-gcc/wrapper: $(BUILD)/obj/tui/gcc_wrapper.o $(BUILD)/libtui.a $(BUILD)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) -Wl,--as-needed -o $@ $^ -lc $(COMMON_LIBS)

$(BUILD)/ptrec-gcc/redirect.so: $(BUILD)/obj/guest/recorder/gcc/redirect.o
	@mkdir -p $(@D)
	$(call for_guest,$(LINK)) -shared -o $@ $^

# Named after the GCC, so that a change of PLUGIN_GCC builds the plugin again.
PLUGIN_STAMP = $(BUILD)/obj/guest/for$(subst /,-,$(PLUGIN_INCLUDE))
$(PLUGIN_STAMP): $(PLUGIN_INCLUDE)/plugin-version.h
	@mkdir -p $(@D) && rm -f $(@D)/for-* && touch $@

# Weak references let the plugin load where a symbol is missing: see plugin.cc. The script
# `provide` builds it in the same way.
$(BUILD)/obj/guest/plugin.o: $(BUILD)/ptrec-gcc/plugin.cc $(PLUGIN_STAMP)
	$(PLUGIN_GCC) -x c++ -std=gnu++14 -isystem $(PLUGIN_INCLUDE) $(CPPFLAGS) $(WARNINGS) \
		-Wconversion -Wshadow $(call for_guest,$(CXXFLAGS)) -fPIC -fno-rtti -fno-exceptions \
		-fno-threadsafe-statics -fno-semantic-interposition -c -o $@ $<
	$(OBJCOPY) --weaken $@

$(BUILD)/ptrec.so: $(BUILD)/obj/guest/plugin.o $(BUILD)/ptrec-gcc/libptrec.o recorder/gcc/exports.map
	$(call for_guest,$(LINK)) -shared -Wl,--version-script=recorder/gcc/exports.map -o $@ \
		$(filter %.o,$^)

demo: all
	@recorder/gcc/demo '$(PLUGIN_GCC)' '$(BUILD)'
