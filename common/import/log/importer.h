/* The readers of text reports. Each sees every line of a log, and picks out its own. */
#ifndef LOG_IMPORTER_H
#define LOG_IMPORTER_H

#include "common/import/log/log.h"

struct text_format {
	size_t state_size; /* the state starts zeroed */
	/* Must take time in proportion to the line, and little for one that is not its own. */
	void (*read)(void *state, struct log *log, const struct log_line *line);
	/* Adds what is still open, and frees what the state holds. */
	void (*finish)(void *state, struct log *log);
};

extern const struct text_format gcc_format, sarif_format, llvm_table_format, llvm_json_format,
	rustc_format, open64_format, subzero_format, graal_format, graal_csv_format;

#endif
