#include "common/advice/explicit_instance.h"

#include <ctype.h>

#include "common/base/slice.h"
#include "common/base/string_builder.h"
#include "common/base/strings.h"
#include "common/names/cxx_token.h"
#include "common/names/signature.h"

/* What compilers and demanglers print for things that have no name outside their place. */
static bool can_be_written(const char *name)
{
	static const char *const signs[] = { "(anonymous", "(lambda", "(unnamed", "'lambda",
					     "'unnamed",   "{",	      "$",	  "...",
					     "(::*)",	   ")::",     "const::",  "decltype" };

	for (size_t i = 0; i < COUNT_OF(signs); i++)
		if (strstr(name, signs[i]) != NULL)
			return false;
	return true;
}

struct outline {
	size_t class_length; /* up to the last "::", if template arguments come before it */
	bool ends_in_arguments;
	bool has_reserved_class, has_reserved_end;
};

static struct outline outline_of(const char *name)
{
	struct outline outline = { 0 };
	bool has_arguments = false;
	const char *at = name;

	for (struct cxx_token token; (token = cxx_token_next(&at)).kind != CXX_END;) {
		outline.ends_in_arguments = cxx_token_is(token, "<");
		if (outline.ends_in_arguments) {
			at = cxx_token_skip_arguments(at);
			has_arguments = true;
		} else if (cxx_token_is(token, "::")) {
			outline.class_length = has_arguments ? (size_t)(token.text - name) : 0;
			outline.has_reserved_class = outline.has_reserved_end;
		} else if (token.kind == CXX_OPERATOR && at[0] == ' ' && at[1] != '<') {
			break; /* the type of a conversion may have arguments and "::" */
		} else if (token.kind == CXX_WORD && token.text[0] == '_') {
			outline.has_reserved_end |=
				token.text[1] == '_' || isupper((unsigned char)token.text[1]);
		}
	}
	return outline;
}

label_id explicit_instance_covering(label_id instance, label_id function)
{
	const char *name = label_name(instance);
	const struct outline outline = outline_of(name);
	/* A function that was never emitted may have no symbol, and so no signature. */
	const bool has_signature = starts_with(label_name(function), "_Z") &&
				   label_display(function) != label_name(function);

	if (label_local_file(function) != LABEL_NONE || !can_be_written(name) ||
	    (has_signature && !can_be_written(label_display(function))))
		return LABEL_NONE;
	if (!outline.ends_in_arguments)
		return outline.class_length > 0 && !outline.has_reserved_class
			       ? label_intern(LABEL_TEMPLATE, LABEL_NONE, name,
					      outline.class_length)
			       : LABEL_NONE;
	/* A constructor takes no explicit arguments, and `auto` needs the function's body. */
	return has_signature && !outline.has_reserved_end && !signature_of(name).is_structor &&
			       !starts_with(label_display(function), "auto")
		       ? function
		       : LABEL_NONE;
}

char *explicit_instance_declare(label_id covering)
{
	struct string_builder code = { 0 };
	const char *at = label_display(covering);

	string_builder_add(&code, "extern template %s",
			   label_kind(covering) == LABEL_TEMPLATE ? "class " : "");
	for (struct cxx_token token; (token = cxx_token_next(&at)).kind != CXX_END;)
		if (token.kind != CXX_HIDDEN)
			string_builder_add_bytes(&code, token.text, token.length);
	string_builder_add(&code, ";");
	return string_builder_finish(&code);
}
