#include "recorder/llvm/host.h"

#include <dlfcn.h>
#include <link.h>
#include <stdint.h>
#include <string.h>
#include <sys/auxv.h>

#include "recorder/guest/imports.h"

#define MAX_IMPORTS 16

struct search {
	const void *address;
	const char *file;
};

static bool find(const struct host_symbol *symbol)
{
	void *address = dlsym(RTLD_DEFAULT, symbol->name);

	if (symbol->original != NULL)
		memcpy(symbol->original, &address, sizeof(address));
	return address != NULL;
}

bool host_find(const struct host_symbol *symbols, size_t count)
{
	bool found = true;

	for (size_t i = 0; i < count; i++)
		found &= find(&symbols[i]);
	return found;
}

size_t host_redirect(const void *address, const struct host_symbol *symbols, size_t count)
{
	struct import imports[MAX_IMPORTS];
	size_t found = 0;

	for (size_t i = 0; i < count && found < MAX_IMPORTS; i++)
		if (find(&symbols[i]) && symbols[i].replacement != NULL)
			imports[found++] =
				(struct import){ symbols[i].name, symbols[i].replacement };
	return found > 0 ? imports_rebind_all(address, imports, found) : 0;
}

const void *host_program(void)
{
	return (const void *)getauxval(AT_ENTRY);
}

static int find_file(struct dl_phdr_info *object, size_t size, void *data)
{
	struct search *search = data;

	(void)size;
	for (size_t i = 0; i < object->dlpi_phnum; i++) {
		const ElfW(Phdr) *segment = &object->dlpi_phdr[i];

		if (segment->p_type == PT_LOAD &&
		    (uintptr_t)search->address - object->dlpi_addr - segment->p_vaddr <
			    segment->p_memsz)
			search->file =
				object->dlpi_name[0] != '\0' ? object->dlpi_name : "/proc/self/exe";
	}
	return search->file != NULL;
}

/* Not by dladdr, which would go through all of LLVM's symbols. */
const char *host_file(const void *address)
{
	struct search search = { address, NULL };

	dl_iterate_phdr(find_file, &search);
	return search.file;
}

const char *host_own_file(void)
{
	return host_file((const void *)host_own_file);
}
