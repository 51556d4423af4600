#include "common/import/log/json_lines.h"

#include <string.h>

#include "common/import/log/lines.h"

#define MAX_DOCUMENT ((size_t)LINES_MAX_MEBIBYTES << 20)

bool json_lines_add(struct json_lines *lines, const char *text)
{
	const char *end = text;

	for (bool quoted = false; *end != '\0';) {
		const char byte = *end++;

		if (byte == '"')
			quoted = !quoted;
		else if (quoted)
			end += byte == '\\' && *end != '\0';
		else if (byte == '{' || byte == '[')
			lines->depth++;
		else if ((byte == '}' || byte == ']') && --lines->depth == 0)
			break;
	}
	string_builder_add_bytes(&lines->document, text, (size_t)(end - text));
	return lines->depth > 0 && lines->document.length <= MAX_DOCUMENT;
}

bool json_lines_hold(const struct json_lines *lines, const char *text)
{
	return lines->document.length > 0 && strstr(lines->document.text, text) != NULL;
}

void json_lines_clear(struct json_lines *lines)
{
	lines->document.length = lines->depth = 0;
}
