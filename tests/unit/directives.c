#include <criterion/criterion.h>

#include "tests/support/shell.h"
#include "tui/record/base/directives.h"

Test(directives, comments_and_continued_lines_are_no_code)
{
	static const char *const texts[] = {
		"",
		"\xef\xbb\xbf#pragma once\r\n\r\n  # include \"a.h\" // int a;\r\n",
		"/* int a;\n * int b; **/ #include <a/b.h> /* int\n c; */\n",
		"#define A \\\r\n\tint a; \\\n\t'\"'\n// int \\\n b;",
	};

	for (size_t i = 0; i < COUNT_OF(texts); i++)
		cr_assert(directives_are_all(write_file("a.h", texts[i])), "%s", texts[i]);
}

Test(directives, any_code_counts_and_so_does_what_cannot_be_read)
{
	static const char *const texts[] = {
		"#include \"a.h\"\nint a;\n", "#define A \"/*\"\nint a;\n/**/\n",
		"#define A 1 // \"\nint a;",  "/**/ a /**/",
		"#define A 4 /\n;",	      "\"text\"\n",
	};

	for (size_t i = 0; i < COUNT_OF(texts); i++)
		cr_assert_not(directives_are_all(write_file("a.h", texts[i])), "%s", texts[i]);
	sh_ok("mkfifo pipe.h");
	cr_assert_not(directives_are_all(scratch_path("pipe.h")));
	cr_assert_not(directives_are_all(scratch_path("absent.h")));
}
