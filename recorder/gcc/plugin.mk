# The libraries that compilers load: GCC's plugin, and the hook that ptview record puts in Clang.

# A compiler has no sanitizer's run time to offer, and objcopy cannot edit the bytecode of LTO.
for_guest = $(filter-out -fsanitize% -fno-sanitize% -flto% -static% -no-pie -pie,$(1))

PLUGINS = $(BUILD)/ptrec-clang.so
all: $(PLUGINS)

$(BUILD)/obj/guest/%.o: %.c
	@mkdir -p $(@D)
	$(call for_guest,$(COMPILE)) $(STRICT_WARNINGS) -fPIC -fvisibility=hidden -c -o $@ $<

$(BUILD)/ptrec-clang.so: $(BUILD)/obj/guest/recorder/clang/hook.o
	$(call for_guest,$(LINK)) -shared -o $@ $^
