#include "tests/cli/compiling.h"

#include <stdio.h>

void write_program(void)
{
	write_file("a.c",
		   "#include <stdio.h>\n"
		   "int triple(int);\n"
		   "int main(int argc, char **argv) { return puts(argv[0]) < triple(-argc); }\n");
	write_file("b.c", "__attribute__((noinline)) int triple(int x) { return 3 * x; }\n");
}

void write_heavy_source(const char *name, int functions)
{
	FILE *file = fopen(scratch_path(name), "w");

	cr_assert_not_null(file);
	for (int function = 0; function < functions; function++) {
		fprintf(file, "int heavy%d(int *data, int n)\n{\n\tint sum = 0;\n", function);
		for (int loop = 0; loop < 12; loop++)
			fprintf(file,
				"\tfor (int i = 0; i < n; i++) sum += data[i * %d + sum %% %d];\n",
				loop + 1, function + 3);
		fputs("\treturn sum;\n}\n", file);
	}
	cr_assert_eq(fclose(file), 0);
}

struct trace *load_scratch(const char *name)
{
	return must_load(scratch_path(name));
}

const char *unit_names(const char *trace_name)
{
	const struct trace *trace = load_scratch(trace_name);
	struct strings names = { 0 };
	const char *text = "";

	for (size_t i = 0; i < trace_unit_count(trace); i++)
		strings_add(&names, "%s", label_name(trace_unit(trace, i)->name));
	strings_sort(&names);
	for (size_t i = 0; i < names.count; i++)
		text = keep(xasprintf("%s%s%s", text, i > 0 ? " " : "", names.items[i]));
	strings_free(&names);
	return text;
}

const struct rows *rows_within(struct trace *trace, enum label_kind scope, const char *name,
			       enum label_kind by)
{
	const struct query query = {
		.by = by, .scope = { .terms = { { .kind = scope, .text = name } }, .term_count = 1 }
	};

	return must_query(trace, &query);
}

size_t count_lines(const char *text)
{
	size_t count = 0;

	for (; *text != '\0'; text++)
		count += *text == '\n';
	return count;
}
