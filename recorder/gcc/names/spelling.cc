#include "recorder/gcc/names/spelling.h"

#include "recorder/gcc/base/cxx_tree.h"
#include "recorder/gcc/names/default_arguments.h"

/* Bytes of one list of template arguments. Without a limit, nested types grow exponentially. */
static const unsigned MAX_ARGUMENTS_LENGTH = 400;

static vec<char> spelled;
static bool with_arguments;
static uid_map<char *> *spelled_classes; /* with their arguments */

static void append_entity(tree entity);
static void append_type(tree type);

static void append(const char *text)
{
	const unsigned start = spelled.length(), length = static_cast<unsigned>(strlen(text));

	spelled.safe_grow(start + length + 1);
	memcpy(&spelled[start], text, length + 1);
	spelled.truncate(start + length);
}

static void append_number(HOST_WIDE_INT number, bool is_unsigned)
{
	char digits[24];

	snprintf(digits, sizeof(digits),
		 is_unsigned ? HOST_WIDE_INT_PRINT_UNSIGNED : HOST_WIDE_INT_PRINT_DEC, number);
	append(digits);
}

static void append_place(const expanded_location &where)
{
	append(where.file != nullptr ? lbasename(where.file) : "");
	append(":");
	append_number(where.line, false);
}

const char *spelling_identifier(tree identifier)
{
	return identifier != NULL_TREE && TREE_CODE(identifier) == IDENTIFIER_NODE
		       ? IDENTIFIER_POINTER(identifier)
		       : "";
}

/* ---- Template arguments ---- */

/* Null unless the constant is of an enumeration that has a name for it. */
static tree enumerator_of(tree constant)
{
	tree type = TREE_TYPE(constant);

	for (tree list = TREE_CODE(type) == ENUMERAL_TYPE ? TYPE_VALUES(type) : NULL_TREE;
	     list != NULL_TREE; list = TREE_CHAIN(list)) {
		if (TREE_CODE(TREE_VALUE(list)) == CONST_DECL &&
		    tree_int_cst_equal(DECL_INITIAL(TREE_VALUE(list)), constant))
			return TREE_VALUE(list);
	}
	return NULL_TREE;
}

static void append_argument(tree argument)
{
	while (CONVERT_EXPR_P(argument) || TREE_CODE(argument) == VIEW_CONVERT_EXPR ||
	       TREE_CODE(argument) == INDIRECT_REF)
		argument = TREE_OPERAND(argument, 0);
	if (TYPE_P(argument)) {
		append_type(argument);
	} else if (DECL_P(argument)) {
		append_entity(argument);
	} else if (TREE_CODE(argument) == ADDR_EXPR) {
		append("&");
		append_argument(TREE_OPERAND(argument, 0));
	} else if (TREE_CODE(argument) == PTRMEM_CST) {
		append("&");
		append_entity(PTRMEM_CST_MEMBER(argument));
	} else if (TREE_CODE(argument) != INTEGER_CST) {
		append("...");
	} else if (tree enumerator = enumerator_of(argument)) {
		append_entity(enumerator);
	} else if (TREE_CODE(TREE_TYPE(argument)) == BOOLEAN_TYPE) {
		append(integer_zerop(argument) ? "false" : "true");
	} else {
		append_number(static_cast<HOST_WIDE_INT>(TREE_INT_CST_LOW(argument)),
			      TYPE_UNSIGNED(TREE_TYPE(argument)));
	}
}

/* Adds to the list that begins at `start`. Returns false once that is full. */
static bool append_arguments(tree arguments, int count, unsigned start)
{
	for (int i = 0; i < count; i++) {
		tree argument = TREE_VEC_ELT(arguments, i);

		if (argument == NULL_TREE)
			continue;
		if (ARGUMENT_PACK_P(argument)) {
			tree pack = ARGUMENT_PACK_ARGS(argument);

			if (!append_arguments(pack, TREE_VEC_LENGTH(pack), start))
				return false;
			continue;
		}
		if (spelled.length() > start)
			append(", ");

		const unsigned before = spelled.length();

		append_argument(argument);
		if (spelled.length() - start > MAX_ARGUMENTS_LENGTH) {
			spelled.truncate(before);
			append("...");
			return false;
		}
	}
	return true;
}

static tree template_info_of(tree entity)
{
	if (CLASS_TYPE_P(entity))
		return TYPE_LANG_SPECIFIC(entity) != nullptr ? CLASSTYPE_TEMPLATE_INFO(entity)
							     : NULL_TREE;
	return VAR_OR_FUNCTION_DECL_P(entity) && DECL_LANG_SPECIFIC(entity) != nullptr
		       ? DECL_TEMPLATE_INFO(entity)
		       : NULL_TREE;
}

static void append_own_arguments(tree entity)
{
	tree info = template_info_of(entity);

	/* A plain member of a class template has only the arguments of its class. */
	if (info == NULL_TREE || TREE_CODE(TI_TEMPLATE(info)) != TEMPLATE_DECL ||
	    !PRIMARY_TEMPLATE_P(TI_TEMPLATE(info)) || TI_ARGS(info) == NULL_TREE ||
	    TREE_CODE(TI_ARGS(info)) != TREE_VEC)
		return;
	tree arguments = TI_ARGS(info);

	if (TMPL_ARGS_HAVE_MULTIPLE_LEVELS(arguments))
		arguments = TREE_VEC_ELT(arguments, TREE_VEC_LENGTH(arguments) - 1);
	append(spelled.last() == '<' ? " <" : "<");
	append_arguments(arguments,
			 TYPE_P(entity) ? default_arguments_skip(TI_TEMPLATE(info), arguments)
					: TREE_VEC_LENGTH(arguments),
			 spelled.length());
	append(">");
}

/* ---- Types ---- */

/* `declarator` is what stands before the parameters, such as "(*)". */
static void append_function_type(tree type, const char *declarator)
{
	const char *separator = "";

	append_type(TREE_TYPE(type));
	append(declarator);
	append("(");
	for (tree list = TYPE_ARG_TYPES(type); list != NULL_TREE && list != void_list_node;
	     list = TREE_CHAIN(list)) {
		append(separator);
		append_type(TREE_VALUE(list));
		separator = ", ";
	}
	append(")");
}

static void append_pointer_type(tree type)
{
	const bool pointer = TREE_CODE(type) == POINTER_TYPE;

	if (FUNC_OR_METHOD_TYPE_P(TREE_TYPE(type))) {
		append_function_type(TREE_TYPE(type), pointer ? " (*)" : " (&)");
	} else {
		append_type(TREE_TYPE(type));
		append(pointer ? " *" : TYPE_REF_IS_RVALUE(type) ? " &&" : " &");
	}
}

static void append_array_type(tree type)
{
	append_type(strip_array_types(type));
	for (; TREE_CODE(type) == ARRAY_TYPE; type = TREE_TYPE(type)) {
		tree range = TYPE_DOMAIN(type);
		tree last = range != NULL_TREE ? TYPE_MAX_VALUE(range) : NULL_TREE;

		append("[");
		if (last != NULL_TREE && tree_fits_shwi_p(last))
			append_number(tree_to_shwi(last) + 1, false);
		append("]");
	}
}

/* As people and other compilers write them: GCC says "long unsigned int". */
static const char *builtin_name(tree type)
{
	const struct {
		tree type;
		const char *name;
	} usual[] = { { short_integer_type_node, "short" },
		      { short_unsigned_type_node, "unsigned short" },
		      { long_integer_type_node, "long" },
		      { long_unsigned_type_node, "unsigned long" },
		      { long_long_integer_type_node, "long long" },
		      { long_long_unsigned_type_node, "unsigned long long" } };

	for (const auto &each : usual) {
		if (each.type == type)
			return each.name;
	}
	const char *name = spelling_identifier(TYPE_IDENTIFIER(type));

	return name[0] != '\0' ? name : "...";
}

static void append_unqualified_type(tree type)
{
	if (TYPE_PTRMEMFUNC_P(type)) {
		append_function_type(TREE_TYPE(TREE_TYPE(TYPE_FIELDS(type))), " (::*)");
	} else if (RECORD_OR_UNION_TYPE_P(type) || TREE_CODE(type) == ENUMERAL_TYPE) {
		append_entity(type);
	} else if (POINTER_TYPE_P(type)) {
		append_pointer_type(type);
	} else if (TREE_CODE(type) == ARRAY_TYPE) {
		append_array_type(type);
	} else if (FUNC_OR_METHOD_TYPE_P(type)) {
		append_function_type(type, " ");
	} else if (TREE_CODE(type) == OFFSET_TYPE) {
		append_type(TREE_TYPE(type));
		append(" ");
		append_type(TYPE_OFFSET_BASETYPE(type));
		append("::*");
	} else {
		append(TREE_CODE(type) == NULLPTR_TYPE ? "std::nullptr_t" : builtin_name(type));
	}
}

static void append_type(tree type)
{
	if (!TYPE_P(type)) { /* after an error */
		append("...");
	} else if (POINTER_TYPE_P(type)) {
		append_unqualified_type(type);
		append(TYPE_READONLY(type) ? "const" : "");
	} else {
		append(TYPE_READONLY(type) ? "const " : "");
		append(TYPE_VOLATILE(type) ? "volatile " : "");
		append_unqualified_type(TYPE_MAIN_VARIANT(type));
	}
}

/* ---- Classes, functions, variables and namespaces ---- */

static const char *own_name(tree entity)
{
	if (TREE_CODE(entity) == FUNCTION_DECL && DECL_CONTEXT(entity) != NULL_TREE &&
	    (DECL_CXX_CONSTRUCTOR_P(entity) || DECL_CXX_DESTRUCTOR_P(entity)))
		return own_name(DECL_CONTEXT(entity));
	const char *name =
		spelling_identifier(TYPE_P(entity) ? TYPE_IDENTIFIER(entity) : DECL_NAME(entity));

	if (name[0] == '\0' || name[0] == '.')
		return "{unnamed}";
	return strcmp(name, "__conv_op ") == 0 ? "operator {type}" : name;
}

/* Null at file scope. */
static tree scope_around(tree entity)
{
	tree outer = TYPE_P(entity) ? TYPE_CONTEXT(entity) : DECL_CONTEXT(entity);

	if (outer == NULL_TREE || TREE_CODE(outer) == TRANSLATION_UNIT_DECL ||
	    !(TYPE_P(outer) || DECL_P(outer)))
		return NULL_TREE;
	if (TREE_CODE(outer) == ENUMERAL_TYPE && !ENUM_IS_SCOPED(outer))
		return scope_around(outer);
	/* Nobody writes std::__cxx11::list. */
	if (with_arguments && TREE_CODE(outer) == NAMESPACE_DECL &&
	    (DECL_NAMESPACE_INLINE_P(outer) || outer == global_namespace))
		return scope_around(outer);
	return outer;
}

static void spell_entity(tree entity)
{
	if (with_arguments && LAMBDA_TYPE_P(entity)) {
		append("(lambda at ");
		append_place(expand_location(DECL_SOURCE_LOCATION(TYPE_NAME(entity))));
		append(")");
		return;
	}
	if (tree outer = scope_around(entity)) {
		append_entity(outer);
		append("::");
	}
	if (TREE_CODE(entity) == FUNCTION_DECL && DECL_CXX_DESTRUCTOR_P(entity))
		append("~");
	append(own_name(entity));
	if (with_arguments)
		append_own_arguments(entity);
}

static void append_entity(tree entity)
{
	if (!with_arguments || !TYPE_P(entity)) {
		spell_entity(entity);
	} else if (char **known = spelled_classes->get(TYPE_UID(entity))) {
		append(*known);
	} else {
		const unsigned start = spelled.length();

		spell_entity(entity);
		spelled_classes->put(TYPE_UID(entity), xstrdup(&spelled[start]));
	}
}

static const char *spell(tree entity, bool arguments)
{
	with_arguments = arguments;
	spelled.truncate(0);
	append_entity(entity);
	return spelled.address();
}

const char *spelling_qualified(tree entity)
{
	return spell(entity, false);
}

const char *spelling_instance(tree entity)
{
	if (spelled_classes == nullptr)
		spelled_classes = new uid_map<char *>(1024);
	return spell(entity, true);
}

const char *spelling_with_place(tree declaration)
{
	const expanded_location where = expand_location(DECL_SOURCE_LOCATION(declaration));

	spell(declaration, false);
	if (where.file != nullptr) {
		append(" (");
		append_place(where);
		append(")");
	}
	return spelled.address();
}
