# The hook that records Clang, lld and other programs that use LLVM.
LLVM_HOOK_SOURCES := $(wildcard recorder/llvm/*.c recorder/llvm/*/*.c common/llvm/*.c) \
	common/base/path.c recorder/guest/imports.c recorder/guest/peak.c
LLVM_HOOK_OBJECTS := $(LLVM_HOOK_SOURCES:%.c=$(BUILD)/obj/guest/%.o)

all: $(BUILD)/ptrec-llvm.so
PLUGINS += $(BUILD)/ptrec-llvm.so

# The linker drops the function of path.c that needs ptview's allocator.
$(BUILD)/obj/guest/common/base/path.o: WARNINGS += -ffunction-sections

# nodelete: Clang unloads its plugins, and LLVM's calls lead here until the process ends.
$(BUILD)/ptrec-llvm.so: $(LLVM_HOOK_OBJECTS) $(PTREC_SOURCES:%.c=$(BUILD)/obj/guest/%.o) \
		recorder/llvm/exports.map
	$(call for_guest,$(LINK)) -shared -Wl,-z,nodelete,-z,defs,--gc-sections \
		-Wl,--version-script=recorder/llvm/exports.map -o $@ $(filter %.o,$^)
