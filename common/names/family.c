#include "common/names/family.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/names/cxx_token.h"
#include "common/names/demangle.h"

#define MAX_GROWTH 4 /* bytes of a family's name for each byte of an instance's */

char *family_name(const char *name)
{
	char *family = xmalloc(strlen(name) * MAX_GROWTH + 1), *end = family;
	enum cxx_kind before = CXX_END;
	struct cxx_token token;

	while ((token = cxx_token_next(&name)).kind != CXX_END) {
		if (token.kind == CXX_HIDDEN ||
		    (token.kind == CXX_SPACE && before == CXX_OPERATOR && *name == '<'))
			continue;
		if (token.kind == CXX_LAMBDA) {
			end = stpcpy(end, "(lambda)");
		} else if (cxx_token_is(token, "<") &&
			   (before == CXX_WORD || before == CXX_OPERATOR)) {
			end = stpcpy(end, end[-1] == '<' ? " <$>" : "<$>");
			name = cxx_token_skip_arguments(name);
		} else {
			end = mempcpy(end, token.text, token.length);
		}
		before = token.kind;
	}
	*end = '\0';
	return family;
}

bool family_applies(label_id label)
{
	return label_kind(label) == LABEL_FUNCTION || label_kind(label) == LABEL_TEMPLATE;
}

label_id family_relabel(const void *context, label_id label)
{
	(void)context;
	if (!family_applies(label))
		return label;

	char *demangled = demangle(label_name(label), false);
	char *family = family_name(demangled != NULL ? demangled : label_name(label));

	label = label_intern(label_kind(label), label_local_file(label), family, strlen(family));
	free(family);
	free(demangled);
	return label;
}
