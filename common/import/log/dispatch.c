#include <stdlib.h>
#include <string.h>

#include "common/import/import.h"
#include "common/import/log/detect.h"
#include "common/import/log/importer.h"

static const struct text_format *const formats[] = {
	&gcc_format,	&sarif_format,	 &llvm_table_format, &llvm_json_format, &rustc_format,
	&open64_format, &subzero_format, &graal_format,	     &graal_csv_format,
};

static void read_log(struct source *source, struct input *input)
{
	struct log *log = log_open(source, input);
	void *states[COUNT_OF(formats)];
	struct log_line line;

	for (size_t i = 0; i < COUNT_OF(formats); i++)
		states[i] = xcalloc(1, formats[i]->state_size);
	while (log_next_line(log, &line)) {
		/* Programs that print or test reports quote them. Only SARIF has such strings too.
		 */
		const bool quoted = strstr(line.text, "\\n\"") != NULL;

		for (size_t i = 0; i < COUNT_OF(formats); i++)
			if (!quoted || formats[i] == &sarif_format)
				formats[i]->read(states[i], log, &line);
	}
	for (size_t i = 0; i < COUNT_OF(formats); i++) {
		formats[i]->finish(states[i], log);
		free(states[i]);
	}
	log_close(log);
}

void import_text(struct source *source, struct input *input)
{
	if (sift_may_hold_reports(input))
		read_log(source, input);
}
