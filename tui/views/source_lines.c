#include "tui/views/source_lines.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "tui/browser/panes.h"
#include "tui/data/source_text.h"
#include "tui/table/table_widget.h"
#include "tui/text/describe.h"

#define LINES_BEFORE 2
#define LINES_AFTER 4
#define MOST_LOCATIONS 5

struct row_source {
	const struct location *all;
	size_t count;
	struct location first; /* its file is LABEL_NONE if there is none */
	struct trace *trace;
	bool cancelled;
};

static struct row_source source_of_selection(struct browser *browser, const struct pane *pane)
{
	const struct table *table = table_widget_table(pane->table_widget);
	const uint32_t row = fold_list_row(&pane->table_widget->list);
	const label_id label = table_key(table, row).label;
	const struct dataset dataset = browser_dataset(browser, pane->drill);
	struct cached_result *result = pane->table_widget->data.result;
	struct row_source source = {
		.cancelled = !dataset_equal(&dataset, &result->key.dataset) ||
			     !query_cache_locate(result, browser_progress(browser, "Locating"))
	};

	source.all = locations_of(result->locations, row, &source.count);
	if (source.count > 0)
		source.first = source.all[0];
	else if (label_kind(label) == LABEL_HEADER && !source.cancelled)
		source.first = (struct location){
			.file = label,
			.side = table_figures(table, row, SIDE_B, false) != NULL ? SIDE_B : SIDE_A
		};
	source.trace = dataset.traces[source.first.side];
	/* Finding the file needs the attributes, and must not have to wait for them unseen. */
	if (source.first.file != LABEL_NONE &&
	    trace_attributes(source.trace, browser_progress(browser, "Locating")) == NULL)
		source = (struct row_source){ .cancelled = true };
	return source;
}

static void add_locations(struct text_box *box, const struct row_source *source)
{
	for (size_t i = 0; i < source->count && i < MOST_LOCATIONS; i++) {
		char *text = describe_location(source->all[i]);

		text_box_add(box, STYLE_PLAIN, i == 0 ? "defined at" : "", "%s", text);
		free(text);
	}
	if (source->count > MOST_LOCATIONS)
		text_box_add(box, STYLE_FAINT, "", "and %zu more", source->count - MOST_LOCATIONS);
}

static void add_lines(struct text_box *box, struct source_text *text, uint32_t line)
{
	const uint32_t first = line > LINES_BEFORE ? line - LINES_BEFORE : 1;

	source_text_read(text, first, LINES_BEFORE + 1 + LINES_AFTER);
	if (text->lines.count > 0)
		text_box_add(box, STYLE_PLAIN, NULL, "%s", "");
	for (size_t i = 0; i < text->lines.count; i++) {
		char *number = xasprintf("%c%8" PRIu64, first + i == line ? '>' : ' ',
					 (uint64_t)first + i);

		text_box_add(box, first + i == line ? STYLE_STRONG : STYLE_PLAIN, number, "%s",
			     text->lines.items[i]);
		free(number);
	}
	if (text->problem == NULL && first + text->lines.count <= line)
		text->problem = "it no longer has that line";
}

void source_lines_add_at(struct text_box *box, struct trace *trace, struct location location)
{
	struct source_text text = source_text_find(trace, location.file);

	text_box_add(box, STYLE_PLAIN, "file", "%s", text.path);
	if (text.doubt != NULL)
		text_box_add(box, STYLE_WARNING, "", "%s", text.doubt);
	if (text.problem == NULL)
		add_lines(box, &text, location.line);
	if (text.problem != NULL)
		text_box_add(box, STYLE_WARNING, "not shown", "%s", text.problem);
	source_text_free(&text);
}

void source_lines_add(struct text_box *box, struct browser *browser, const struct pane *table)
{
	const struct row_source source = source_of_selection(browser, table);

	if (source.cancelled)
		text_box_add(box, STYLE_FAINT, "defined at", "not read");
	if (source.first.file == LABEL_NONE)
		return;
	if (source.first.line > 0 || source.count > 1)
		add_locations(box, &source);
	source_lines_add_at(box, source.trace, source.first);
}

static const char *editor(void)
{
	static const char *const variables[] = { "VISUAL", "EDITOR" };

	for (size_t i = 0; i < COUNT_OF(variables); i++) {
		const char *value = getenv(variables[i]);

		if (value != NULL && value[strspn(value, " \t")] != '\0')
			return value;
	}
	return "vi";
}

/* The shell reads the user's own setting, which may have options, and never the path. */
static void run_editor(struct browser *browser, const struct source_text *text, uint32_t line)
{
	char *script = xasprintf("%s \"$@\"", editor());
	char *place = xasprintf("+%" PRIu32, line > 0 ? line : 1);
	const char *const argv[] = { "/bin/sh", "-c", script, "sh", place, text->path, NULL };
	const int status = browser->host->run(browser->host->context, argv);

	if (status == -1)
		browser_say(browser, "/bin/sh could not be started");
	else if (WIFSIGNALED(status))
		browser_say(browser, "%s: %s", editor(), strsignal(WTERMSIG(status)));
	else if (WEXITSTATUS(status) != 0)
		browser_say(browser, "%s ended with status %d; VISUAL or EDITOR names the editor",
			    editor(), WEXITSTATUS(status));
	else if (text->doubt != NULL)
		browser_say(browser, "%s: %s", basename(text->path), text->doubt);
	free(place);
	free(script);
}

void source_lines_edit_at(struct browser *browser, struct trace *trace, struct location location)
{
	if (location.file == LABEL_NONE) {
		browser_say(browser, "No line of source is known for this row");
		return;
	}

	struct source_text text = source_text_find(trace, location.file);

	if (text.problem != NULL)
		browser_say(browser, "%s: %s", text.path, text.problem);
	else
		run_editor(browser, &text, location.line);
	source_text_free(&text);
}

void source_lines_edit(struct browser *browser)
{
	const struct pane *table = browser_base_pane(browser_pane(browser));
	const struct row_source source =
		table_widget_pin_selection(table->table_widget) != LABEL_NONE
			? source_of_selection(browser, table)
			: (struct row_source){ 0 };

	source_lines_edit_at(browser, source.trace, source.first);
}
