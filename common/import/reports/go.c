/* The Go compiler's -bench, to which each compiled package appends its rows. */
#include <string.h>

#include "common/import/log/importer.h"
#include "common/import/log/inclusive.h"

#define ROW_START "BenchmarkCompile:"
#define TIME_UNIT "ns/op"

static const struct log_report_kind go_kind = {
	.producer = "go tool compile -bench",
	.compiler = "Go",
	.clock = "the Go compiler's timers",
};

struct go_row {
	struct slice package, phase;
	int64_t elapsed;
	const char *rest; /* after the share */
};

struct go_bench {
	struct tree tree;
	uint64_t first_line; /* of the open report, or 0 */
	label_id package;
};

/* "main:fe:parse  1  4947643 ns/op  27.16 %". An import path holds no colon. */
static bool read_row(const char *text, struct go_row *row)
{
	const size_t length = strcspn(text, " \t");
	const char *colon = memchr(text, ':', length);
	struct decimal share;
	int64_t runs;

	if (colon == NULL)
		return false;
	row->package = scan_trim(text, colon);
	row->phase = scan_trim(colon + 1, text + length);
	text += length;
	if (!scan_integer(&text, &runs) || runs != 1 || !is_blank(*text) ||
	    !scan_integer(&text, &row->elapsed) || !scan_words(&text, TIME_UNIT))
		return false;
	if (scan_decimal(&text, &share))
		scan_words(&text, "%");
	row->rest = text;
	return row->phase.length > 0;
}

static void close_report(struct go_bench *go, struct log *log, bool has_total)
{
	if (go->first_line == 0)
		return;
	const struct log_report report = { .kind = &go_kind,
					   .line = go->first_line,
					   .name = label_name(go->package),
					   .incomplete = !has_total };

	log_add_report(log, &report, &go->tree);
	go->first_line = 0;
}

/* "fe:parse" goes under "fe", whose own figure is in the row "fe:subtotal". */
static uint32_t place_row(struct go_bench *go, struct log *log, struct slice phase)
{
	const char *colon = memchr(phase.text, ':', phase.length);
	uint32_t parent = TREE_ROOT;

	if (slice_is(phase, "total"))
		return TREE_ROOT;
	if (colon != NULL)
		parent = log_row(log, &go->tree, TREE_ROOT,
				 log_timer(log, LABEL_NONE, scan_trim(phase.text, colon)), false);
	if (colon != NULL && slice_ends_with(phase, ":subtotal"))
		return parent;
	return log_row(log, &go->tree, parent, log_timer(log, LABEL_NONE, phase), false);
}

/* "4 lines  808 lines/s". The rate shows that the count is one, and that it is whole. */
static void read_count(struct go_bench *go, struct log *log, uint32_t node, const char *text)
{
	int64_t count, rate;

	if (!scan_integer(&text, &count))
		return;
	text = skip_blanks(text);

	const struct slice name = { text, strcspn(text, " \t") };

	text += name.length;
	if (name.length > 0 && scan_integer(&text, &rate) && strstr(text, "/s") != NULL)
		log_count(log, &go->tree, node, name, count);
}

static void go_read(void *state, struct log *log, const struct log_line *line)
{
	struct go_bench *go = state;
	const char *start = strstr(line->text, ROW_START);
	struct figures figures = figures_measured(0);
	struct go_row row;

	if (start == NULL)
		return;
	if (!read_row(start + strlen(ROW_START), &row)) {
		if (go->first_line != 0 || strstr(start, TIME_UNIT) != NULL)
			log_unreadable(log, go_kind.compiler);
		return;
	}
	const label_id package = log_label(log, LABEL_UNIT, LABEL_NONE, row.package);

	/* Every report begins with this row. */
	if (package != go->package || slice_is(row.phase, "fe:init"))
		close_report(go, log, false);
	if (go->first_line == 0) {
		go->first_line = line->number;
		go->package = package;
		inclusive_reset(&go->tree);
	}
	const uint32_t node = place_row(go, log, row.phase);

	log_time(log, &figures, HAS_ELAPSED, row.elapsed);
	tree_add(&go->tree, node, &figures);
	read_count(go, log, node, row.rest);
	if (node == TREE_ROOT)
		close_report(go, log, true);
}

static void go_finish(void *state, struct log *log)
{
	struct go_bench *go = state;

	close_report(go, log, false);
	tree_free(&go->tree);
}

/* The share of a row: "27.16 %". */
static bool is_cell(const struct printed_number *number)
{
	return *skip_blanks(number->after) == '%' && slice_holds(number->before, TIME_UNIT);
}

const struct importer go_importer = {
	.is_cell = is_cell,
	.cell_decimals = 2,
	.state_size = sizeof(struct go_bench),
	.read_line = go_read,
	.finish = go_finish,
};
