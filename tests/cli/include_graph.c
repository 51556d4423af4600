#include <criterion/criterion.h>

#include "common/base/path.h"
#include "common/trace/unit_includes.h"
#include "tests/support/fixture.h"
#include "tests/support/need.h"
#include "tests/support/shell.h"

#define FLAGS "-nostdinc -isystem first -isystem second -include forced.h -c"

static void write_project(void)
{
	sh_ok("mkdir -p first/lib second/lib src/util");
	write_file("forced.h", "int forced;\n");
	write_file("first/lib/locks.h", "#pragma once\n#include_next <lib/locks.h>\n");
	write_file("second/lib/locks.h", "#ifndef LOCKS\n#define LOCKS\nint locks;\n#endif\n");
	write_file("src/util/log.h", "#pragma once\n\n#include <lib/locks.h>\n");
	write_file("src/util/codecs.h", "#include \"log.h\"\n#include \"lib/locks.h\"\n");
	write_file("src/main.c", "#include \"util/log.h\"\n"
				 "#if 0\n#include \"../forced.h\"\n#endif\n"
				 "#define CODECS \"util/codecs.h\"\n#include CODECS\n"
				 "#include <lib/locks.h>\n");
}

static const char *path_of(label_id header)
{
	return header != LABEL_NONE ? keep(path_normalise(label_name(header))) : "main";
}

/* Sorted, a line each: the includer and its line, the header, and how it was written. */
static const char *graph_of(const char *file)
{
	struct unit_includes includes = { 0 };
	const char *text = "";

	unit_includes_read(trace_unit(must_load(scratch_path(file)), 0), &includes);
	keep(includes.items);
	for (size_t i = 0; i < includes.count; i++) {
		const struct pt_include *each = &includes.items[i];

		text = keep(xasprintf("%s%s:%u %s %c%u%s\n", text, path_of(each->includer),
				      each->line, path_of(each->header), each->angled ? '<' : '"',
				      each->line > 0 ? each->written_parts : 0,
				      each->in_system_header ? " system" : ""));
	}
	write_file("graph", text);
	return sh_ok("LC_ALL=C sort graph");
}

static void check_graph(const char *compiler)
{
	static const char expected[] = "first/lib/locks.h:2 second/lib/locks.h <2 system\n"
				       "main:0 forced.h \"0\n"
				       "main:1 src/util/log.h \"2\n"
				       "main:6 src/util/codecs.h \"2\n"
				       "main:7 first/lib/locks.h <2\n"
				       "src/util/codecs.h:1 src/util/log.h \"1\n"
				       "src/util/codecs.h:2 first/lib/locks.h \"2\n"
				       "src/util/log.h:3 first/lib/locks.h <2\n";

	write_project();
	sh_ok("ptview record -- %s " FLAGS " src/main.c && ptview merge -o merged.pt trace.pt",
	      compiler);
	cr_assert_str_eq(graph_of("trace.pt"), expected);
	cr_assert_str_eq(graph_of("merged.pt"), expected);
}

Test(include_graph, gcc_gives_skipped_includes_too_with_their_lines)
{
	need_plugin();
	check_graph("gcc");
	check_graph("g++ -xc++");
}

Test(include_graph, clang_gives_skipped_includes_too_with_their_lines)
{
	need_clang();
	check_graph("$CLANG");
}

static void check_renumbered(const char *compiler)
{
	write_file("a.h", "");
	write_file("b.h", "#line 70\n#pragma GCC system_header\n#include \"a.h\"\n");
	write_file("main.c", "#line 500 \"gram.y\"\n"
			     "#include \"a.h\"\n"
			     "int x;\n\n"
			     "#line 1 \"main.c\"\n"
			     "#include \"b.h\"\n"
			     "# 33 \"lex.l\"\n\n"
			     "#include \"a.h\"\n"
			     "#line \\\n 9 /* two\nlines */\n"
			     "#include \"a.h\"\n");
	sh_ok("ptview record -- %s -nostdinc -DA -include a.h -c main.c", compiler);
	cr_assert_str_eq(graph_of("trace.pt"), "b.h:3 a.h \"1 system\n"
					       "main:0 a.h \"0\n"
					       "main:13 a.h \"1\n"
					       "main:2 a.h \"1\n"
					       "main:6 b.h \"1\n"
					       "main:9 a.h \"1\n");
}

Test(include_graph, gcc_gives_physical_lines_after_a_line_directive)
{
	need_plugin();
	check_renumbered("gcc");
	check_renumbered("g++ -xc++");
}

Test(include_graph, clang_gives_physical_lines_after_a_line_directive)
{
	need_clang();
	check_renumbered("$CLANG");
}

Test(include_graph, preprocessed_source_has_none)
{
	need_plugin();
	write_project();
	sh_ok("gcc " FLAGS " -E src/main.c >main.i && ptview record -- gcc -c main.i");
	cr_assert_str_empty(graph_of("trace.pt"));
}
