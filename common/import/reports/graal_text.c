/* Graal's metrics as text: per compilation, aggregated, and the old tree of debug values. */
#include <stdlib.h>
#include <string.h>

#include "common/import/log/importer.h"
#include "common/import/reports/graal_metrics.h"

#define TITLE_RULE "########################################"
#define BRANCH "|-> "

enum graal_section {
	SECTION_NONE,
	SECTION_COMPILATION,
	SECTION_TOTALS,
	SECTION_BARE_TOTALS,
	SECTION_SCOPES
};

/* A scope of the debug values that is still open. */
struct graal_scope {
	size_t indent;
	uint32_t node;
};

struct graal_text {
	struct graal_metrics metrics;
	enum graal_section section;
	uint32_t node; /* that the section's rows are added to */
	struct graal_scope *levels;
	size_t level_count, level_capacity;
};

/* "Backend_Flat=14.3 ms" or "Backend_Flat   =   12ms". `enclosed`: a line will end the section. */
static bool read_metric(const char *text, bool enclosed, struct graal_metric *metric)
{
	const char *equals = strchr(text, '=');

	if (equals == NULL)
		return false;
	*metric = (struct graal_metric){ .name = scan_trim(text, equals) };
	text = equals + 1;
	if (metric->name.length == 0 || !scan_decimal(&text, &metric->value))
		return false;
	const char *unit = skip_blanks(text);

	metric->unit = (struct slice){ unit, strcspn(unit, " \t") };
	if (graal_metrics_is_unit(metric->unit))
		return true;
	metric->unit.length = 0;
	if (graal_metrics_is_measure(metric->name))
		return *text == '\0' && metric->value.fraction.length == 0;
	/* Words before a name are other output, except in "SSA LSRA[numStackToStackMoves]". */
	return is_break(*text) && metric->value.fraction.length == 0 &&
	       (enclosed || !slice_holds(metric->name, " ") || slice_ends_with(metric->name, "]"));
}

static void close_run(struct graal_text *graal, struct log *log, bool incomplete)
{
	graal_metrics_add_report(&graal->metrics, log, incomplete);
	graal->section = SECTION_NONE;
}

static bool has_totals(const struct graal_text *graal)
{
	return graal->section >= SECTION_TOTALS;
}

/* "METHOD [id:4711 compilation:0 compilation_id:HotSpotCompilation-12]" */
static bool read_title(struct graal_text *graal, struct log *log, const struct log_line *line)
{
	const char *end = strstr(line->text, " [id:");

	if (end == NULL || strstr(end, " compilation_id:") == NULL)
		return false;
	if (has_totals(graal))
		close_run(graal, log, true);
	graal->node = graal_metrics_begin_compilation(&graal->metrics, log, line->number,
						      scan_trim(line->text, end));
	graal->metrics.omits_short_rows = true;
	graal->section = SECTION_COMPILATION;
	return true;
}

static void open_totals(struct graal_text *graal, struct log *log, const struct log_line *line,
			enum graal_section section)
{
	if (has_totals(graal))
		close_run(graal, log, true);
	graal->node = graal_metrics_begin_totals(&graal->metrics, line->number);
	graal->section = section;
	graal->level_count = 0;
}

static bool read_banner(struct graal_text *graal, struct log *log, const struct log_line *line)
{
	const char *banner;

	if ((banner = strstr(line->text, "++ Aggregated Metrics")) != NULL) {
		log_learn_prefix(log, banner);
		open_totals(graal, log, line, SECTION_TOTALS);
	} else if ((banner = strstr(line->text, "<DebugValues")) != NULL) {
		log_learn_prefix(log, banner);
		open_totals(graal, log, line, SECTION_SCOPES);
	} else if (has_totals(graal) && (strstr(line->text, "-- Aggregated Metrics") != NULL ||
					 strstr(line->text, "</DebugValues") != NULL)) {
		close_run(graal, log, false);
	} else if ((banner = strstr(line->text, TITLE_RULE)) != NULL &&
		   banner[strspn(banner, "#")] == '\0') {
		log_learn_prefix(log, banner);
	} else {
		return false;
	}
	return true;
}

static void add_metric(struct graal_text *graal, struct log *log, const struct log_line *line,
		       struct graal_metric *metric)
{
	const bool per_compilation = graal->section == SECTION_COMPILATION;

	/* These rows are padded, unlike most settings that a log may show after them. */
	if (per_compilation && !is_blank(metric->name.text[metric->name.length]))
		return;
	if (metric->unit.length == 0 && graal_metrics_is_measure(metric->name)) {
		if (line->unended || !per_compilation) {
			log_unreadable(log, GRAAL);
			return;
		}
		metric->unit = slice_of("bytes");
	}
	graal_metrics_add(&graal->metrics, log,
			  per_compilation ? &graal->metrics.methods : &graal->metrics.totals,
			  graal->node, metric);
}

/* Each scope holds the values that were counted directly in it. */
static void read_branch(struct graal_text *graal, struct log *log, const struct log_line *line)
{
	const char *branch = strstr(line->text, BRANCH);
	struct graal_metric metric;

	if (branch == NULL)
		return;
	const size_t indent = (size_t)(branch - line->text);
	const struct slice name = scan_name_before_note(branch + strlen(BRANCH));

	while (graal->level_count > 0 && graal->levels[graal->level_count - 1].indent >= indent)
		graal->level_count--;
	graal->node =
		graal->level_count > 0 ? graal->levels[graal->level_count - 1].node : TREE_ROOT;
	if (read_metric(name.text, true, &metric)) {
		add_metric(graal, log, line, &metric);
	} else if (strchr(name.text, '=') != NULL) {
		log_unreadable(log, GRAAL);
	} else if (!slice_is(name, "Summary")) {
		RESERVE(graal->levels, graal->level_capacity, graal->level_count + 1);
		graal->levels[graal->level_count++] = (struct graal_scope){
			indent,
			log_row(log, &graal->metrics.totals, graal->node,
				log_timer(log, label_get(LABEL_GROUP, "scope"), name), false)
		};
	}
}

static void graal_text_read(void *state, struct log *log, const struct log_line *line)
{
	struct graal_text *graal = state;
	struct graal_metric metric;

	if (read_banner(graal, log, line) || read_title(graal, log, line))
		return;
	if (graal->section == SECTION_SCOPES) {
		read_branch(graal, log, line);
	} else if (!read_metric(line->text, graal->section == SECTION_TOTALS, &metric)) {
		if (graal->section != SECTION_NONE &&
		    graal_metrics_mentions_measure(line->text, "="))
			log_unreadable(log, GRAAL);
		else if (graal->section == SECTION_BARE_TOTALS)
			close_run(graal, log, true);
	} else if (graal->section != SECTION_NONE) {
		add_metric(graal, log, line, &metric);
	} else if (graal_metrics_is_measure(metric.name) && metric.unit.length > 0) {
		open_totals(graal, log, line, SECTION_BARE_TOTALS);
		add_metric(graal, log, line, &metric);
	}
}

static void graal_text_finish(void *state, struct log *log)
{
	struct graal_text *graal = state;

	close_run(graal, log, has_totals(graal));
	graal_metrics_free(&graal->metrics);
	free(graal->levels);
}

const struct importer graal_text_importer = {
	.words = { GRAAL_EXCLUSIVE, GRAAL_INCLUSIVE },
	.state_size = sizeof(struct graal_text),
	.read_line = graal_text_read,
	.finish = graal_text_finish,
};
