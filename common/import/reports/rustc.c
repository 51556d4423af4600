/* rustc -Ztime-passes: as text, as lines of JSON, and in the old indented form. */
#include <string.h>

#include "common/import/log/held_reports.h"
#include "common/import/log/importer.h"
#include "common/import/log/inclusive.h"
#include "common/import/reports/rustc_passes.h"

#define PLACES 3
#define SCALE_MEGABYTES 6
#define MARK "time:"
#define FIRST_PASS "parse_crate"
#define OLD_FIRST_PASS "parsing"

static const struct log_report_kind text_kind = {
	.producer = "rustc -Ztime-passes",
	.compiler = "rustc",
	.clock = "rustc's timers",
	.rounding_ns = 500000,
	.granularity_ns = 5000000,
};

static const struct log_report_kind json_kind = {
	.producer = "rustc -Ztime-passes (JSON)",
	.compiler = "rustc",
	.clock = "rustc's timers",
};

struct rustc_row {
	const struct log_report_kind *kind;
	struct slice name;
	int64_t elapsed, growth;
	bool promises_total; /* only versions that print a total use this form */
	struct rustc_pass pass;
};

struct rustc {
	struct rustc_passes passes;
	struct tree tree;
	struct log_report report; /* its line is 0 between crates */
	enum report_state state;
	struct held_reports held;
};

static bool scan_megabytes(const char **cursor, int64_t *bytes)
{
	struct decimal number;

	if (!scan_fixed(cursor, 0, &number) || !scan_words(cursor, "MB"))
		return false;
	*bytes = decimal_clamped(&number, SCALE_MEGABYTES);
	return true;
}

/* "rss: 33MB -> 35MB (+2MB)". With only one figure, the growth is unknown. */
static bool scan_resident(const char **cursor, struct rustc_row *row)
{
	struct rustc_pass *pass = &row->pass;

	if (!scan_words(cursor, "rss"))
		return false;
	if (!scan_words(cursor, "start"))
		scan_words(cursor, "end");
	if (!scan_words(cursor, ":") || !scan_megabytes(cursor, &pass->resident_before))
		return false;
	if (!scan_words(cursor, "->"))
		return true;
	row->promises_total = pass->has_resident = true;
	return scan_megabytes(cursor, &pass->resident_after) && scan_words(cursor, "(") &&
	       scan_megabytes(cursor, &row->growth) && scan_words(cursor, ")");
}

/* Many programs print "time: 0.123"; without memory, only the layout tells rustc's rows. */
static bool is_bare_row(const char *gap, bool in_report)
{
	const char *name = skip_blanks(gap);

	if (strpbrk(name, ":=") != NULL && !in_report)
		return false;
	if (starts_with(name, "sec") || strlen(name) <= strlen("ms"))
		return false;
	return in_report || memchr(gap, '\t', (size_t)(name - gap)) != NULL || name - gap > 1;
}

static bool read_text_row(const char *text, bool starts_line, bool in_report, struct rustc_row *row)
{
	struct decimal time;

	if (!scan_fixed(&text, PLACES, &time))
		return false;
	if (scan_words(&text, ";") ? !scan_resident(&text, row)
				   : !starts_line || !is_bare_row(text, in_report))
		return false;
	row->kind = &text_kind;
	row->elapsed = decimal_clamped(&time, SCALE_SECONDS);
	row->name = scan_name_before_note(text);
	return is_blank(*text) && row->name.length > 0 && row->name.text[0] != '-';
}

static bool scan_json_member(const char **cursor, struct rustc_row *row, unsigned *resident_count)
{
	struct slice key;
	struct decimal number;

	if (!scan_key(cursor, &key))
		return false;
	if (scan_words(cursor, "\"")) {
		const struct slice value = { *cursor, strcspn(*cursor, "\"") };

		if (slice_is(key, "pass"))
			row->name = value;
		*cursor += value.length;
		return scan_words(cursor, "\"");
	}
	if (!scan_decimal(cursor, &number))
		return scan_words(cursor, "null");
	if (slice_is(key, "time")) {
		row->kind = &json_kind;
		row->elapsed = decimal_clamped(&number, SCALE_SECONDS);
	} else if (slice_is(key, "rss_start") || slice_is(key, "rss_end")) {
		*(slice_is(key, "rss_end") ? &row->pass.resident_after
					   : &row->pass.resident_before) =
			decimal_clamped(&number, SCALE_NONE);
		++*resident_count;
	}
	return true;
}

static bool read_json_row(const char *text, struct rustc_row *row)
{
	unsigned resident_count = 0;

	if (!scan_words(&text, "{") || strstr(text, "\"rss_") == NULL)
		return false;
	do {
		if (!scan_json_member(&text, row, &resident_count))
			return false;
	} while (scan_words(&text, ","));
	row->promises_total = true;
	row->pass.has_resident = resident_count == 2;
	row->growth = saturating_subtract(row->pass.resident_after, row->pass.resident_before);
	return scan_words(&text, "}") && row->kind != NULL && row->name.length > 0;
}

static bool read_row(const struct rustc *rustc, const struct log_line *line, struct rustc_row *row)
{
	const char *start = skip_blanks(line->text), *mark = start;

	if (*start == '{') {
		*row = (struct rustc_row){ 0 };
		return read_json_row(start, row);
	}
	/* Twice, as a logger's prefix may hold the word too. */
	for (int i = 0; i < 2 && (mark = strstr(mark, MARK)) != NULL; i++, mark++) {
		const char *text = mark + strlen(MARK);

		*row = (struct rustc_row){ 0 };
		for (const char *blank = mark; blank > line->text && is_blank(blank[-1]); blank--)
			row->pass.indent++;
		if (read_text_row(text, mark == start, rustc->report.line != 0, row))
			return !line->unended || !rustc_passes_is_cut_name(row->name);
		if (read_json_row(text, row))
			return true;
	}
	return false;
}

/* `total` is NULL where the crate has no such row. */
static void close_crate(struct rustc *rustc, struct log *log, const struct figures *total)
{
	if (rustc->report.line == 0)
		return;
	inclusive_reset(&rustc->tree);
	rustc_passes_to_tree(&rustc->passes, &rustc->tree);
	if (total != NULL) {
		tree_add(&rustc->tree, TREE_ROOT, total);
		rustc->report.incomplete = false;
	}
	/* Old versions print no total, so their reports never wait for one. */
	held_reports_add(&rustc->held, log, &rustc->report, &rustc->tree, rustc->state,
			 !rustc->report.incomplete);
	rustc->report = (struct log_report){ 0 };
}

/* Cargo passes on whole lines of all the crates that it builds at once. */
static void follow_crates(struct rustc *rustc, struct log *log, const struct log_line *line,
			  const struct rustc_row *row)
{
	const bool is_first = slice_is(row->name, FIRST_PASS);
	const bool begins = is_first || slice_is(row->name, OLD_FIRST_PASS);

	if (begins)
		close_crate(rustc, log, NULL);
	if (rustc->report.line == 0) {
		rustc->report = (struct log_report){ .kind = row->kind, .line = line->number };
		rustc->state =
			!begins && held_reports_resume(&rustc->held) ? REPORT_REST : REPORT_SOUND;
	}
	rustc->report.incomplete |= row->promises_total || is_first || rustc->state == REPORT_REST;
}

static void rustc_read(void *state, struct log *log, const struct log_line *line)
{
	struct rustc *rustc = state;
	struct rustc_row row;

	if (!read_row(rustc, line, &row)) {
		if (rustc->report.line != 0 &&
		    (strstr(line->text, "; rss") != NULL || strstr(line->text, "\"rss_") != NULL))
			log_unreadable(log, text_kind.compiler);
		return;
	}
	struct figures *figures = &row.pass.figures;

	log_note_named_row(log, slice_is(row.name, "total"));
	follow_crates(rustc, log, line, &row);
	*figures = figures_measured(HAS_CALLS | (row.pass.has_resident ? HAS_MEMORY : 0));
	figures->calls = 1;
	figures->memory = row.pass.has_resident ? row.growth : 0;
	log_time(log, figures, HAS_ELAPSED, row.elapsed);
	if (!slice_is(row.name, "total")) {
		row.pass.label = log_timer(log, LABEL_NONE, row.name);
		if (log_has_room(log, rustc->passes.count))
			rustc_passes_add(&rustc->passes, &row.pass, row.kind->rounding_ns);
	} else {
		close_crate(rustc, log, figures);
	}
}

static void rustc_finish(void *state, struct log *log)
{
	struct rustc *rustc = state;

	close_crate(rustc, log, NULL);
	held_reports_release(&rustc->held, log);
	rustc_passes_free(&rustc->passes);
	tree_free(&rustc->tree);
}

/* "time: 0.120; rss", or "time: 0.120  parsing". */
static bool is_cell(const struct printed_number *number)
{
	return (is_blank(*number->after) || *number->after == ';') &&
	       slice_holds(number->before, MARK);
}

const struct importer rustc_importer = {
	.words = { "\"rss_" },
	.is_cell = is_cell,
	.cell_decimals = PLACES,
	.state_size = sizeof(struct rustc),
	.read_line = rustc_read,
	.finish = rustc_finish,
};
