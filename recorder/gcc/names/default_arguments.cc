#include "recorder/gcc/names/default_arguments.h"

#include "recorder/gcc/base/cxx_tree.h"

static bool is_default(tree pattern, tree actual, tree arguments);

static bool has_default_arguments(tree pattern, tree actual, tree arguments)
{
	if (!CLASS_TYPE_P(pattern) || !CLASS_TYPE_P(actual))
		return false;
	tree wanted = CLASSTYPE_TEMPLATE_INFO(pattern), given = CLASSTYPE_TEMPLATE_INFO(actual);

	if (wanted == NULL_TREE || given == NULL_TREE ||
	    TI_TEMPLATE(wanted) != TI_TEMPLATE(given) ||
	    TREE_VEC_LENGTH(TI_ARGS(wanted)) != TREE_VEC_LENGTH(TI_ARGS(given)))
		return false;
	for (int i = 0; i < TREE_VEC_LENGTH(TI_ARGS(wanted)); i++) {
		if (!is_default(TREE_VEC_ELT(TI_ARGS(wanted), i), TREE_VEC_ELT(TI_ARGS(given), i),
				arguments))
			return false;
	}
	return true;
}

/* Is `actual` what `pattern` gives for `arguments`? In doubt it is not, and so is written. */
static bool is_default(tree pattern, tree actual, tree arguments)
{
	if (pattern == NULL_TREE || actual == NULL_TREE)
		return false;
	if (TREE_CODE(pattern) == INTEGER_CST && TREE_CODE(actual) == INTEGER_CST)
		return TREE_INT_CST_LOW(pattern) == TREE_INT_CST_LOW(actual);
	if (!TYPE_P(pattern) || !TYPE_P(actual))
		return false;

	int qualifiers = TYPE_QUALS(pattern);

	if (TREE_CODE(pattern) == TEMPLATE_TYPE_PARM) {
		const int index = TEMPLATE_TYPE_IDX(pattern);

		if (TEMPLATE_TYPE_LEVEL(pattern) != 1 || index >= TREE_VEC_LENGTH(arguments))
			return false;
		pattern = TREE_VEC_ELT(arguments, index);
		if (pattern == NULL_TREE || !TYPE_P(pattern))
			return false;
		qualifiers |= TYPE_QUALS(pattern);
	}
	return qualifiers == TYPE_QUALS(actual) &&
	       (TYPE_MAIN_VARIANT(pattern) == TYPE_MAIN_VARIANT(actual) ||
		has_default_arguments(pattern, actual, arguments));
}

int default_arguments_skip(tree class_template, tree arguments)
{
	tree parameters = DECL_INNERMOST_TEMPLATE_PARMS(class_template);
	int count = TREE_VEC_LENGTH(arguments);

	if (TMPL_PARMS_DEPTH(DECL_TEMPLATE_PARMS(class_template)) != 1 ||
	    TREE_VEC_LENGTH(parameters) != count)
		return count;
	while (count > 0 && TREE_CODE(TREE_VEC_ELT(parameters, count - 1)) == TREE_LIST &&
	       is_default(TREE_PURPOSE(TREE_VEC_ELT(parameters, count - 1)),
			  TREE_VEC_ELT(arguments, count - 1), arguments))
		count--;
	return count;
}
