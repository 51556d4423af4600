#include "recorder/base/recording_options.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "recorder/ptrec.h"

enum option_id {
	OPTION_APPEND,
	OPTION_CLOCK,
	OPTION_FILTER,
	OPTION_FOCUS,
	OPTION_MEMORY,
	OPTION_REPORT,
	OPTION_REPORT_FILE,
	OPTION_REPORT_LAYOUT,
	OPTION_COUNT,
};

/* A word's index in `words` is its value or, with `several`, the number of its bit. */
static const struct option_spec {
	const char *name, *variable;
	const char *words; /* NULL if any text will do */
	bool several;
} table[OPTION_COUNT] = {
	[OPTION_APPEND] = { "append", "PTREC_APPEND", "0,1", false },
	[OPTION_CLOCK] = { "clock", "PTREC_CLOCK", "default,exact,portable", false },
	[OPTION_FILTER] = { "filter", "PTREC_FILTER", NULL, false },
	[OPTION_FOCUS] = { "focus", "PTREC_FOCUS", NULL, false },
	[OPTION_MEMORY] = { "memory", "PTREC_MEMORY", "off,host,heap,resident", false },
	[OPTION_REPORT] = { "report", "PTREC_REPORT", "function,unit,close", true },
	[OPTION_REPORT_FILE] = { "report_file", "PTREC_REPORT_FILE", NULL, false },
	[OPTION_REPORT_LAYOUT] = { "report_layout", "PTREC_REPORT_LAYOUT", "tree,flat,groups",
				   true },
};

static char *set_by_call[OPTION_COUNT];

static int word_index(const char *words, const char *word, size_t length)
{
	for (int index = 0; *words != '\0'; index++) {
		const size_t word_length = strcspn(words, ",");

		if (word_length == length && memcmp(words, word, length) == 0)
			return index;
		words += word_length + (words[word_length] == ',');
	}
	return -1;
}

/* 0 for no text; -1 for bad text. */
static int parse(const struct option_spec *option, const char *text)
{
	int bits = 0;

	if (text == NULL || *text == '\0' || option->words == NULL)
		return 0;
	if (!option->several)
		return word_index(option->words, text, strlen(text));
	while (*text != '\0') {
		const size_t length = strcspn(text, ",");
		const int index = word_index(option->words, text, length);

		if (index < 0)
			return -1;
		bits |= 1 << index;
		text += length + (text[length] == ',');
	}
	return bits;
}

static const char *text_of(enum option_id id)
{
	return set_by_call[id] != NULL ? set_by_call[id] : secure_getenv(table[id].variable);
}

static unsigned value_of(enum option_id id)
{
	const int value = parse(&table[id], text_of(id));

	return value < 0 ? 0 : (unsigned)value;
}

static bool copy_text(char **copy, enum option_id id)
{
	const char *text = text_of(id);

	return text == NULL || *text == '\0' || (*copy = strdup(text)) != NULL;
}

bool recording_options_read(struct recording_options *options)
{
	*options = (struct recording_options){
		.clock = (enum clock_mode)value_of(OPTION_CLOCK),
		.memory = (enum memory_source)value_of(OPTION_MEMORY),
		.append = value_of(OPTION_APPEND),
		.reports = value_of(OPTION_REPORT),
		.layouts = value_of(OPTION_REPORT_LAYOUT),
	};
	return copy_text(&options->filter, OPTION_FILTER) &&
	       copy_text(&options->focus, OPTION_FOCUS) &&
	       copy_text(&options->report_file, OPTION_REPORT_FILE);
}

void recording_options_put_warnings(struct pt_buffer *buffer)
{
	for (enum option_id id = 0; id < OPTION_COUNT; id++) {
		char warning[200];

		if (parse(&table[id], text_of(id)) >= 0)
			continue;
		snprintf(warning, sizeof(warning), "%s=%.60s was ignored: it takes %s of %s",
			 table[id].variable, text_of(id), table[id].several ? "any" : "one",
			 table[id].words);
		pt_put_loss(buffer, 0, 0, warning);
	}
}

void recording_options_free(struct recording_options *options)
{
	free(options->filter);
	free(options->focus);
	free(options->report_file);
	*options = (struct recording_options){ 0 };
}

int recording_options_set(const char *name, const char *value)
{
	size_t id = 0;
	char *copy = NULL;

	while (name != NULL && id < OPTION_COUNT && strcmp(table[id].name, name) != 0)
		id++;
	if (name == NULL || id == OPTION_COUNT || parse(&table[id], value) < 0)
		return EINVAL;
	if (ptrec_is_on())
		return EBUSY;
	if (value != NULL && (copy = strdup(value)) == NULL)
		return ENOMEM;
	free(set_by_call[id]);
	set_by_call[id] = copy;
	return 0;
}
