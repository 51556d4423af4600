#include "tui/record/lto_link.h"

#include <elf.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/files.h"

#define LLVM_LIBRARY "libLLVM"
#define BITCODE_MAGIC "BC\xc0\xde"
#define LTO_OPTION "-plugin-opt=mcpu=" /* Clang names the processor only to a link with LTO */

static bool read_whole(int fd, void *bytes, size_t length, uint64_t offset)
{
	return file_read_at(fd, bytes, length, offset) == length;
}

static bool read_section(int fd, const Elf64_Ehdr *header, uint32_t index, Elf64_Shdr *section)
{
	return index < header->e_shnum && read_whole(fd, section, sizeof(*section),
						     header->e_shoff + index * sizeof(*section));
}

static bool lists_llvm(int fd, const Elf64_Shdr *dynamic, const Elf64_Shdr *names)
{
	char name[sizeof(LLVM_LIBRARY) - 1];
	Elf64_Dyn entry;

	for (uint64_t at = 0; at < dynamic->sh_size &&
			      read_whole(fd, &entry, sizeof(entry), dynamic->sh_offset + at);
	     at += sizeof(entry))
		if (entry.d_tag == DT_NEEDED &&
		    read_whole(fd, name, sizeof(name), names->sh_offset + entry.d_un.d_val) &&
		    memcmp(name, LLVM_LIBRARY, sizeof(name)) == 0)
			return true;
	return false;
}

/* From its file, as a young process has not yet loaded its libraries. */
static bool needs_llvm(int fd)
{
	Elf64_Ehdr header;
	Elf64_Shdr section, names;

	if (!read_whole(fd, &header, sizeof(header), 0) || header.e_ident[EI_CLASS] != ELFCLASS64 ||
	    header.e_machine != EM_X86_64)
		return false;
	for (uint32_t i = 0; read_section(fd, &header, i, &section); i++)
		if (section.sh_type == SHT_DYNAMIC)
			return read_section(fd, &header, section.sh_link, &names) &&
			       lists_llvm(fd, &section, &names);
	return false;
}

/* Never opens a pipe, from which the linker itself must read. */
static bool is_bitcode(const char *path)
{
	char magic[sizeof(BITCODE_MAGIC) - 1];
	struct stat status;
	const int fd = stat(path, &status) == 0 && S_ISREG(status.st_mode)
			       ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
			       : -1;
	const bool found = fd != -1 && read_whole(fd, magic, sizeof(magic), 0) &&
			   memcmp(magic, BITCODE_MAGIC, sizeof(magic)) == 0;

	if (fd != -1)
		close(fd);
	return found;
}

/* Archives are not searched: with -flto, they are taken to hold some. */
static bool is_given_bitcode(const struct step *step)
{
	const bool with_lto = strstr(step->command, LTO_OPTION) != NULL;

	for (uint32_t i = 0; i < step->inputs.count; i++)
		if (ends_with(step->inputs.paths[i], ".a") ? with_lto
							   : is_bitcode(step->inputs.paths[i]))
			return true;
	return false;
}

bool lto_link_is_recordable(const struct watched *process, const struct step *step)
{
	const int fd = process->is_lld ? procfs_open(process->pid, "exe") : -1;
	const bool shared = fd != -1 && needs_llvm(fd);

	if (fd != -1)
		close(fd);
	return shared && is_given_bitcode(step);
}
