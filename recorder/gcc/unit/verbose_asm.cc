#include "recorder/gcc/unit/verbose_asm.h"

#include <options.h>
#include <output.h>
#include <target.h>

static const char *hidden_plugin;
static void (*gcc_file_start)();

/* From the start of the file to the start of the unit, GCC writes to `held`. */
static FILE *real_output;
static char *held;
static size_t held_length;

static void file_start()
{
	gcc_file_start();
	if (FILE *memory = open_memstream(&held, &held_length)) {
		real_output = asm_out_file;
		asm_out_file = memory;
	}
}

/* Removes the first line that begins so, from `text` on. */
static void cut_line(char *text, const char *beginning)
{
	char *line = strstr(text, beginning);
	const char *end = line != nullptr ? strchr(line, '\n') : nullptr;

	if (end != nullptr)
		memmove(line, end + 1, strlen(end + 1) + 1);
}

static void release_output(void *, void *)
{
	static const char heading[] = ASM_COMMENT_START "Versions of loaded plugins:\n";
	static const char entry[] = " " ASM_COMMENT_START;

	if (real_output == nullptr)
		return;
	fclose(asm_out_file);
	asm_out_file = real_output;
	if (char *list = strstr(held, heading)) {
		char *own_entry = concat(entry, hidden_plugin, ": ", nullptr);

		cut_line(list, own_entry);
		if (strncmp(list + strlen(heading), entry, strlen(entry)) != 0)
			cut_line(list, heading);
		free(own_entry);
	}
	fputs(held, asm_out_file);
	free(held);
}

void verbose_asm_hide_plugin(const char *plugin)
{
	if (!flag_verbose_asm)
		return;
	hidden_plugin = plugin;
	gcc_file_start = targetm.asm_out.file_start;
	targetm.asm_out.file_start = file_start;
	register_callback(plugin, PLUGIN_START_UNIT, release_output, nullptr);
}
