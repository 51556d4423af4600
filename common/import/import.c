#include "common/import/import.h"

#include <stdlib.h>
#include <string.h>

#include "common/import/log/detect.h"

/*
 * Every importer, by the name of its file. tests/fuzz/fuzz.mk reads this table too, and makes a
 * fuzz target of each name's first word.
 */
/* clang-format off */
#define IMPORTERS(IMPORTER) \
	IMPORTER(chrome_build) \
	IMPORTER(chrome) \
	IMPORTER(ninja) \
	IMPORTER(gcc_table) \
	IMPORTER(gcc_sarif) \
	IMPORTER(mlir_table) \
	IMPORTER(mlir_json) \
	IMPORTER(llvm_table) \
	IMPORTER(llvm_json) \
	IMPORTER(rustc) \
	IMPORTER(go) \
	IMPORTER(ghc) \
	IMPORTER(nvcc) \
	IMPORTER(open64) \
	IMPORTER(subzero) \
	IMPORTER(graal_text) \
	IMPORTER(graal_csv)
/* clang-format on */

#define DECLARE(name) extern const struct importer name##_importer;
#define ADDRESS(name) &name##_importer,

IMPORTERS(DECLARE)
static const struct importer *const importers[] = { IMPORTERS(ADDRESS) };

/* One log may hold reports of several compilers, so all importers read it side by side. */
static void read_log(struct datafile *datafile, struct input *input)
{
	struct log *log = log_open(datafile, input);
	void *states[COUNT_OF(importers)];
	struct log_line line;

	for (size_t i = 0; i < COUNT_OF(importers); i++)
		states[i] = xcalloc(1, importers[i]->state_size);
	while (log_next_line(log, &line)) {
		const bool has_literal = strstr(line.text, "\\n\"") != NULL;

		for (size_t i = 0; i < COUNT_OF(importers) && !log_line_is_claimed(log); i++)
			if (importers[i]->read_line != NULL &&
			    (!has_literal || importers[i]->reads_string_literals))
				importers[i]->read_line(states[i], log, &line);
	}
	for (size_t i = 0; i < COUNT_OF(importers); i++) {
		if (importers[i]->finish != NULL)
			importers[i]->finish(states[i], log);
		free(states[i]);
	}
	log_close(log);
}

static bool is_unclaimed(const struct datafile *datafile, const struct input *input)
{
	return datafile_is_empty(datafile) && datafile_warnings(datafile)->count == 0 &&
	       datafile_failure(datafile) == NULL && input_state(input) != INPUT_REFUSED;
}

void import_any(struct datafile *datafile, struct input *input)
{
	for (size_t i = 0; i < COUNT_OF(importers) && is_unclaimed(datafile, input); i++) {
		if (importers[i]->read_file != NULL) {
			input_rewind(input);
			importers[i]->read_file(datafile, input);
		}
	}
	input_rewind(input);
	if (is_unclaimed(datafile, input) && detect_reports(input, importers, COUNT_OF(importers)))
		read_log(datafile, input);
	if (input_state(input) == INPUT_REFUSED)
		datafile_fail(datafile, "%s", input_problem(input));
	else if (input_state(input) == INPUT_DAMAGED)
		datafile_warn(datafile, "%s", input_problem(input));
}
