#include "common/import/chrome/llvm_events.h"

#include <stdlib.h>

#include "common/base/path.h"
#include "common/base/strings.h"

static const struct {
	const char *name;
	enum role role;
} roles[] = {
	{ "ExecuteCompiler", ROLE_ROOT },
	{ "ExecuteLinker", ROLE_ROOT },
	{ "OptModule", ROLE_MODULE },
	{ "Source", ROLE_HEADER },
	{ "RunPass", ROLE_PASS_NAME },
	{ "RunLoopPass", ROLE_PASS_NAME },
	{ "InstantiateClass", ROLE_CLASS_INSTANCE },
	{ "InstantiateFunction", ROLE_FUNCTION_INSTANCE },
	{ "CodeGen Function", ROLE_EMITTED_FUNCTION },
	{ "ParseFunctionDefinition", ROLE_PARSED_FUNCTION },
	{ "OptFunction", ROLE_SYMBOL },
};

/* A pass that these rules miss still belongs to the function of the span around it. */
static enum role role_of(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(roles); i++)
		if (strcmp(name, roles[i].name) == 0)
			return roles[i].role;
	if (strstr(name, "Analysis") != NULL && !starts_with(name, "PassManager<"))
		return ROLE_ANALYSIS;
	if (ends_with(name, "Pass") || ends_with(name, "PassAdaptor") ||
	    starts_with(name, "PassManager<"))
		return ROLE_PASS;
	return ROLE_PLAIN;
}

uint32_t glossary_timer(struct glossary *glossary, struct slice name)
{
	const size_t count = glossary->timer_texts.count;
	const uint32_t index = string_table_add(&glossary->timer_texts, name);

	if (index == count) {
		RESERVE(glossary->timers, glossary->timer_capacity, count + 1);
		glossary->timers[index] = (struct timer_name){
			.role = role_of(string_table_text(&glossary->timer_texts, index).text),
		};
	}
	return index;
}

/* The f of "f", "(f)" and "loop %x in function f". */
static struct slice function_of_pass(struct slice detail)
{
	static const char mark[] = " in function ";

	if (detail.text[0] == '(' && detail.length > 2 && detail.text[detail.length - 1] == ')')
		return (struct slice){ detail.text + 1, detail.length - 2 };
	if (!slice_starts_with(detail, "loop "))
		return detail;

	const char *found = memmem(detail.text, detail.length, mark, strlen(mark));

	if (found == NULL)
		return detail;
	found += strlen(mark);
	return (struct slice){ found, detail.length - (size_t)(found - detail.text) };
}

/* As opposed to "[module]", "f, g", "<unnamed loop>", or the "a.c" that Clang 14 gives a module. */
static bool looks_like_symbol(const char *text)
{
	if (starts_with(text, "_Z") || starts_with(text, "_GLOBAL__") ||
	    starts_with(text, "__cxx_"))
		return strchr(text, ' ') == NULL;
	if (*text == '?') /* as on Windows */
		return strchr(text, ' ') == NULL;
	return *text != '\0' && strpbrk(text, " ./\\[<(-") == NULL;
}

static void count_up(uint8_t *count)
{
	if (*count < UINT8_MAX)
		++*count;
}

static uint32_t add_detail(struct glossary *glossary, enum role role, struct slice text)
{
	const size_t count = glossary->detail_texts.count;
	const uint32_t index = string_table_add(&glossary->detail_texts, text);

	if (index == count) {
		RESERVE(glossary->details, glossary->detail_capacity, count + 1);
		glossary->details[index] = (struct detail){ .as_qualified = index,
							    .as_parsed = index,
							    .as_parsed_in_header = index };
	}

	struct detail *detail = &glossary->details[index];

	if (role == ROLE_PASS && !detail->is_symbol)
		detail->is_symbol =
			looks_like_symbol(string_table_text(&glossary->detail_texts, index).text);
	else if (role == ROLE_SYMBOL)
		detail->is_symbol = true;
	else if (role == ROLE_PARSED_FUNCTION)
		count_up(&detail->parses);
	else if (role == ROLE_FUNCTION_INSTANCE)
		count_up(&detail->instantiations);
	else if (role == ROLE_EMITTED_FUNCTION)
		count_up(&detail->emissions);
	return index;
}

struct span_name glossary_add_span(struct glossary *glossary, struct slice name,
				   struct slice detail)
{
	const uint32_t timer = glossary_timer(glossary, name);
	const enum role role = glossary->timers[timer].role;

	glossary->timers[timer].events++;
	if (role == ROLE_PLAIN || role == ROLE_ROOT || detail.length == 0 ||
	    slice_is(detail, "<unknown>"))
		return (struct span_name){ timer, GLOSSARY_NONE };
	if (role == ROLE_PASS_NAME)
		return (struct span_name){ glossary_timer(glossary, detail), GLOSSARY_NONE };
	if (role == ROLE_PASS || role == ROLE_ANALYSIS)
		detail = function_of_pass(detail);
	return (struct span_name){ timer, add_detail(glossary, role, detail) };
}

static label_id intern(enum label_kind kind, const struct string_table *table, uint32_t index)
{
	const struct slice text = string_table_text(table, index);

	return label_intern(kind, LABEL_NONE, text.text, text.length);
}

label_id glossary_function(struct glossary *glossary, uint32_t detail)
{
	label_id *label = &glossary->details[detail].function;

	if (*label == LABEL_NONE)
		*label = intern(LABEL_FUNCTION, &glossary->detail_texts, detail);
	return *label;
}

static label_id template_label(struct glossary *glossary, uint32_t detail)
{
	label_id *label = &glossary->details[detail].template;

	if (*label == LABEL_NONE)
		*label = intern(LABEL_TEMPLATE, &glossary->detail_texts, detail);
	return *label;
}

static label_id header_label(struct glossary *glossary, uint32_t detail)
{
	label_id *label = &glossary->details[detail].header;

	if (*label == LABEL_NONE) {
		char *path =
			path_normalise(string_table_text(&glossary->detail_texts, detail).text);

		*label = label_get(LABEL_HEADER, path);
		free(path);
	}
	return *label;
}

static uint32_t function_meant(const struct glossary *glossary, struct span_name name,
			       bool in_header)
{
	const struct detail *detail = &glossary->details[name.detail];

	switch (glossary->timers[name.timer].role) {
	case ROLE_FUNCTION_INSTANCE:
	case ROLE_EMITTED_FUNCTION:
		return detail->as_qualified;
	case ROLE_PARSED_FUNCTION:
		return in_header ? detail->as_parsed_in_header : detail->as_parsed;
	case ROLE_SYMBOL:
	case ROLE_PASS:
	case ROLE_ANALYSIS:
		return detail->is_symbol ? name.detail : GLOSSARY_NONE;
	default:
		return GLOSSARY_NONE;
	}
}

struct span_labels glossary_labels(struct glossary *glossary, struct span_name name, bool in_header)
{
	struct timer_name *timer = &glossary->timers[name.timer];

	if (timer->label == LABEL_NONE)
		timer->label = intern(LABEL_TIMER, &glossary->timer_texts, name.timer);

	struct span_labels labels = { timer->label, LABEL_NONE, GLOSSARY_NONE };

	if (name.detail == GLOSSARY_NONE)
		return labels;
	if (timer->role == ROLE_HEADER)
		labels.counted = header_label(glossary, name.detail);
	else if (timer->role == ROLE_CLASS_INSTANCE || timer->role == ROLE_FUNCTION_INSTANCE)
		labels.counted = template_label(glossary, name.detail);
	labels.function = function_meant(glossary, name, in_header);
	return labels;
}

void glossary_free(struct glossary *glossary)
{
	string_table_free(&glossary->timer_texts);
	string_table_free(&glossary->detail_texts);
	free(glossary->timers);
	free(glossary->details);
}
