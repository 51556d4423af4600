#include "recorder/guest/imports.h"

#include <link.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#if __ELF_NATIVE_CLASS == 64
#define SYMBOL_INDEX ELF64_R_SYM
#else
#define SYMBOL_INDEX ELF32_R_SYM
#endif

struct rebinding {
	uintptr_t inside;
	const struct import *imports;
	size_t count, done;
};

/* The segment of this type that holds the address; or, if that is 0, the first. */
static const ElfW(Phdr) *
	find_segment(const struct dl_phdr_info *object, uint32_t type, uintptr_t address)
{
	for (size_t i = 0; i < object->dlpi_phnum; i++) {
		const ElfW(Phdr) *segment = &object->dlpi_phdr[i];

		if (segment->p_type == type &&
		    (address == 0 ||
		     address - object->dlpi_addr - segment->p_vaddr < segment->p_memsz))
			return segment;
	}
	return NULL;
}

static uintptr_t dynamic_value(const struct dl_phdr_info *object, int64_t tag)
{
	const ElfW(Phdr) *segment = find_segment(object, PT_DYNAMIC, 0);

	if (segment == NULL)
		return 0;
	for (const ElfW(Dyn) *entry = (const void *)(object->dlpi_addr + segment->p_vaddr);
	     entry->d_tag != DT_NULL; entry++) {
		if (entry->d_tag == tag)
			return entry->d_un.d_val;
	}
	return 0;
}

/* The loader relocates these addresses on most machines, but not on all. */
static const char *dynamic_table(const struct dl_phdr_info *object, int64_t tag)
{
	const uintptr_t address = dynamic_value(object, tag);

	return (const char *)(address < object->dlpi_addr ? address + object->dlpi_addr : address);
}

static bool store(const struct dl_phdr_info *object, uintptr_t slot, void *function)
{
	const ElfW(Phdr) *sealed = find_segment(object, PT_GNU_RELRO, slot);
	const uintptr_t page_size = (uintptr_t)sysconf(_SC_PAGESIZE),
			page = slot & ~(page_size - 1);
	/* The loader leaves a last, partial page of that segment writable. */
	const bool read_only =
		sealed != NULL &&
		page + page_size <= object->dlpi_addr + sealed->p_vaddr + sealed->p_memsz;

	if (read_only && mprotect((void *)page, page_size, PROT_READ | PROT_WRITE) == -1)
		return false;
	*(void **)slot = function;
	if (read_only)
		mprotect((void *)page, page_size, PROT_READ);
	return true;
}

/* The first `skipped` relocations name no symbol. */
static void rebind_in_table(const struct dl_phdr_info *object, int64_t table_tag, int64_t size_tag,
			    size_t skipped, struct rebinding *rebinding)
{
	const bool addends = table_tag == DT_RELA || dynamic_value(object, DT_PLTREL) == DT_RELA;
	const size_t stride = addends ? sizeof(ElfW(Rela)) : sizeof(ElfW(Rel));
	const size_t size = dynamic_value(object, size_tag);
	const char *table = dynamic_table(object, table_tag),
		   *names = dynamic_table(object, DT_STRTAB);
	const ElfW(Sym) *symbols = (const void *)dynamic_table(object, DT_SYMTAB);

	for (size_t offset = skipped * stride; offset < size; offset += stride) {
		const ElfW(Rel) *relocation = (const void *)(table + offset);
		const ElfW(Sym) *symbol = &symbols[SYMBOL_INDEX(relocation->r_info)];

		/* A library's own symbols are many, and their names lie all over its file. */
		for (size_t i = 0; i < rebinding->count && symbol->st_shndx == SHN_UNDEF; i++)
			if (strcmp(names + symbol->st_name, rebinding->imports[i].name) == 0)
				rebinding->done +=
					store(object, object->dlpi_addr + relocation->r_offset,
					      rebinding->imports[i].function);
	}
}

static int rebind_in_object(struct dl_phdr_info *object, size_t size, void *context)
{
	struct rebinding *rebinding = context;
	const size_t done_before = rebinding->done;

	(void)size;
	if (rebinding->inside != 0 ? find_segment(object, PT_LOAD, rebinding->inside) == NULL
				   : find_segment(object, PT_LOAD, (uintptr_t)store) != NULL)
		return 0;
	rebind_in_table(object, DT_JMPREL, DT_PLTRELSZ, 0, rebinding);
	/* Code built with -fno-plt calls through the table of its data. */
	if (rebinding->done == done_before)
		rebind_in_table(object, DT_RELA, DT_RELASZ, dynamic_value(object, DT_RELACOUNT),
				rebinding);
	return rebinding->inside != 0;
}

size_t imports_rebind_all(const void *inside, const struct import *imports, size_t count)
{
	struct rebinding rebinding = { (uintptr_t)inside, imports, count, 0 };

	dl_iterate_phdr(rebind_in_object, &rebinding);
	return rebinding.done;
}

bool imports_rebind(const void *inside, const char *name, void *function)
{
	return imports_rebind_all(inside, &(struct import){ name, function }, 1) > 0;
}
