# The libraries that compilers load: GCC's plugin, and the hook that ptview record puts in Clang.

# The compiler that the plugin is for, and is built with, whatever CC says.
PLUGIN_GCC ?= gcc
PLUGIN_INCLUDE := $(shell $(PLUGIN_GCC) -print-file-name=plugin 2>/dev/null)/include
PLUGIN_CC1PLUS := $(shell $(PLUGIN_GCC) -print-prog-name=cc1plus 2>/dev/null)

# A compiler has no sanitizer's run time to offer, and objcopy cannot edit the bytecode of LTO.
for_guest = $(filter-out -fsanitize% -fno-sanitize% -flto% -static% -no-pie -pie,$(1))

PLUGIN_OBJECTS := $(patsubst %.cc,$(BUILD)/obj/guest/%.o,$(wildcard recorder/gcc/*.cc)) \
	$(PTREC_SOURCES:%.c=$(BUILD)/obj/guest/%.o)

PLUGINS = $(BUILD)/ptrec-clang.so
ifeq ($(words $(wildcard $(PLUGIN_INCLUDE)/gcc-plugin.h $(PLUGIN_CC1PLUS))),2)
PLUGINS += $(BUILD)/ptrec.so
else
all: plugin-left-out
endif
all: $(PLUGINS)

.PHONY: plugin-left-out demo
plugin-left-out:
	@echo "Left out the GCC plugin, $(BUILD)/ptrec.so: it needs g++ and the plugin headers of" \
		"$(PLUGIN_GCC) (gcc-N-plugin-dev), which 'make deps' installs." >&2

$(BUILD)/obj/guest/%.o: %.c
	@mkdir -p $(@D)
	$(call for_guest,$(COMPILE)) $(STRICT_WARNINGS) -fPIC -fvisibility=hidden -c -o $@ $<

# Named after the GCC, so that a change of PLUGIN_GCC builds the plugin again.
PLUGIN_STAMP = $(BUILD)/obj/guest/for$(subst /,-,$(PLUGIN_INCLUDE))
$(PLUGIN_STAMP): $(PLUGIN_INCLUDE)/plugin-version.h
	@mkdir -p $(@D) && rm -f $(@D)/for-* && touch $@

# Weak references let the plugin load where a symbol is missing: see plugin.cc.
$(BUILD)/obj/guest/%.o: %.cc $(PLUGIN_STAMP)
	@mkdir -p $(@D)
	$(PLUGIN_GCC) -x c++ -std=gnu++14 -iquote . -isystem $(PLUGIN_INCLUDE) $(CPPFLAGS) $(WARNINGS) \
		-Wconversion -Wshadow $(call for_guest,$(CXXFLAGS)) -fPIC -fno-rtti -fno-exceptions \
		-fno-threadsafe-statics -MMD -MP -c -o $@ $<
	$(OBJCOPY) --weaken $@

$(BUILD)/ptrec.so: $(PLUGIN_OBJECTS) recorder/gcc/exports.map
	$(call for_guest,$(LINK)) -shared -Wl,--version-script=recorder/gcc/exports.map -o $@ \
		$(PLUGIN_OBJECTS)

$(BUILD)/ptrec-clang.so: $(BUILD)/obj/guest/recorder/llvm/hook.o
	$(call for_guest,$(LINK)) -shared -o $@ $^

demo: all
	@recorder/gcc/demo '$(PLUGIN_GCC)' '$(BUILD)'
