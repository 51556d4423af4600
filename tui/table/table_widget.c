#include "tui/table/table_widget.h"

#include <stdlib.h>

#include "common/names/family.h"

void table_widget_unload(struct table_widget *widget)
{
	table_data_free(&widget->data, &(struct table_data){ 0 });
	fold_list_unload(&widget->list);
}

void table_widget_free(struct table_widget *widget)
{
	if (widget == NULL)
		return;
	table_widget_unload(widget);
	fold_list_free(&widget->list);
	pattern_free(widget->filter);
	free(widget);
}

const struct table *table_widget_table(const struct table_widget *widget)
{
	return widget->data.result->table;
}

const struct explanation *table_widget_explanation(const struct table_widget *widget)
{
	return widget != NULL && widget->data.explanation_result != NULL
		       ? widget->data.explanation_result->explanation
		       : NULL;
}

bool table_widget_is_family(const struct table_widget *widget, label_id label)
{
	return widget->data.result->key.families && family_applies(label);
}

static bool *match_filter(struct table_widget *widget, const struct table_spec *spec,
			  const struct table_data *data)
{
	const struct table *table = data->result->table;
	bool *matches = pattern_match_all(widget->filter, table,
					  spec->progress(spec->context, "Filtering"));

	if (matches == NULL)
		return NULL;
	widget->match_count = 0;
	for (uint32_t row = 0; row < table_count(table); row++) {
		matches[row] &= data->members == NULL || data->members[row];
		widget->match_count += matches[row];
	}
	return matches;
}

static void select_first_hit(struct fold_list *list)
{
	for (uint32_t position = 0; position < list->outline.count; position++) {
		if (list->outline.flags[position] & VISIBILITY_HIT) {
			fold_list_select(list, position);
			return;
		}
	}
}

/* A row in brackets is only what is left over, so it is a poor place to start. */
static size_t first_named_line(const struct fold_list *list, const struct table *table)
{
	for (size_t line = 0; line < list->scroll.count && line < list->scroll.height; line++) {
		const uint32_t row = list->outline.rows[list->lines[line]];

		if (row < table_count(table) && !table_key(table, row).aside &&
		    label_name(table_key(table, row).label)[0] != '[')
			return line;
	}
	return 0;
}

static bool make_list(struct table_widget *widget, const struct table_spec *spec,
		      const struct table_data *data)
{

	bool *matches = widget->filter != NULL ? match_filter(widget, spec, data) : NULL;
	const struct visibility_rules rules = { .table = data->result->table,
						.order = data->order,
						.sort = data->sort,
						.nested = spec->key.nested,
						.lines = spec->lines,
						.spare_tiny = spec->spare_tiny || data->by_exponent,
						.hide_small = spec->hide_small && !spec->spare_tiny,
						.matches =
							matches != NULL ? matches : data->members,
						.target = spec->target };

	if (widget->filter != NULL && matches == NULL)
		return false;
	fold_list_show(&widget->list, outline_build(&rules), widget->filter != NULL);
	if (!widget->list.moved)
		widget->list.scroll.cursor = first_named_line(&widget->list, rules.table);
	if (widget->filter_changed ? widget->filter != NULL
				   : rules.target != LABEL_NONE && !widget->list.moved)
		select_first_hit(&widget->list);
	widget->hide_small = spec->hide_small;
	widget->filter_changed = false;
	free(matches);
	return true;
}

bool table_widget_update(struct table_widget *widget, const struct table_spec *spec)
{
	struct table_data next;

	if (!table_data_make(spec, &widget->data, &next))
		return false;
	if ((next.order != widget->data.order || widget->filter_changed ||
	     widget->hide_small != spec->hide_small) &&
	    !make_list(widget, spec, &next)) {
		table_data_free(&next, &widget->data);
		return false;
	}
	table_data_free(&widget->data, &next);
	widget->data = next;
	widget->widths.width = 0;
	return true;
}

label_id table_widget_pin_selection(struct table_widget *widget)
{
	const uint32_t row = widget != NULL ? fold_list_row(&widget->list) : ROW_NONE;

	if (row == ROW_NONE)
		return LABEL_NONE;
	fold_list_select(&widget->list, fold_list_position(&widget->list));
	return table_key(table_widget_table(widget), row).label;
}
