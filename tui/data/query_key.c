#include "tui/data/query_key.h"

#include "common/names/family.h"
#include "tui/text/column.h"

static label_id relabel_members(const void *context, label_id label)
{
	const label_id family = *(const label_id *)context;

	return label_kind(label) == label_kind(family) && family_relabel(NULL, label) == family
		       ? family
		       : label;
}

bool query_key_lists_members(const struct query_key *key)
{
	const label_id family = key->drill->family;

	return family != LABEL_NONE && grouping_lists(key->by, family) && !key->nested;
}

struct query query_key_to_query(const struct query_key *key)
{
	const struct drill_path *drill = key->drill;
	struct query query = {
		.by = key->by, .nested = key->nested, .folded = key->folded, .scope = drill->scope
	};

	if (query_key_lists_members(key))
		return query;
	if (drill->family != LABEL_NONE) {
		query.scope.terms[query.scope.term_count++] =
			(struct scope_term){ .label = drill->family,
					     .innermost = drill->family_innermost };
		query.relabel = relabel_members;
		query.relabel_context = &drill->family;
	}
	if (key->families)
		query.relabel = family_relabel;
	return query;
}

bool query_key_equal(const struct query_key *left, const struct query_key *right)
{
	if (!dataset_equal(&left->dataset, &right->dataset) || left->drill != right->drill ||
	    left->by != right->by || left->nested != right->nested ||
	    left->families != right->families || left->folded != right->folded ||
	    left->explain != right->explain)
		return false;

	const struct comparison *comparison = right->dataset.comparison;

	return comparison == NULL || !(right->explain || comparison_is_tested(comparison)) ||
	       measure_equal(left->measure, right->measure);
}
