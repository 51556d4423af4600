# libptrec, static and shared. `make libs` needs nothing but a C compiler, which may be a cross one.
PTREC_SONAME = libptrec.so.1
PTREC_SOURCES := $(wildcard $(addsuffix /*.c,common/format common/format/live \
	$(addprefix recorder/,base write report thread api)))
PTREC_OBJECTS := $(PTREC_SOURCES:%.c=$(BUILD)/obj/pic/%.o)
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)

.PHONY: libs
all: libs
libs: $(BUILD)/libptrec.a $(BUILD)/libptrec.so

# Without LTO, whatever CFLAGS say: objcopy cannot hide the symbols of bytecode.
$(PTREC_OBJECTS): $(BUILD)/obj/pic/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) $(STRICT_WARNINGS) -fPIC -fvisibility=hidden -fno-lto -c -o $@ $<

# One object, so that the names its parts share can be made local and never meet the host's.
$(BUILD)/obj/pic/libptrec.o: $(PTREC_OBJECTS)
	$(CC) $(filter -m% --target=%,$(CFLAGS)) -r -nostdlib -o $@ $^
	$(OBJCOPY) --wildcard --keep-global-symbol='ptrec_*' $@

$(BUILD)/libptrec.a: $(BUILD)/obj/pic/libptrec.o
	@rm -f $@
	$(AR) rcs $@ $^

# nodelete: after a dlclose, threads that end still run the library's code.
$(BUILD)/$(PTREC_SONAME): $(PTREC_OBJECTS) recorder/exports.map
	$(LINK) -shared -Wl,-soname,$(PTREC_SONAME) -Wl,-z,nodelete \
		-Wl,--version-script=recorder/exports.map -o $@ $(PTREC_OBJECTS)

$(BUILD)/libptrec.so: $(BUILD)/$(PTREC_SONAME)
	ln -sf $(PTREC_SONAME) $@

# The example compiler.
TOY_OBJECTS := $(call objects,$(wildcard recorder/examples/*.c))
all: $(BUILD)/toycc
$(TOY_OBJECTS): WARNINGS += $(STRICT_WARNINGS)
$(BUILD)/toycc: $(TOY_OBJECTS) $(BUILD)/libptrec.a
	$(LINK) -o $@ $^

-include tests/recorder/programs.mk
