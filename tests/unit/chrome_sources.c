/* The arguments of events as subjects, and the threads of a link. */
#include "tests/unit/chrome_support.h"

#define WITH(start, duration, name, arguments)                                                     \
	EVENT(1, "X", start, name, ",\"dur\":" #duration) ",\"args\":{" arguments "}},"
#define DECLARATION "ParseDeclarationOrFunctionDefinition"

static const struct row *source_row(struct trace *trace, const char *name)
{
	return must_find_row(rows_by(trace, LABEL_SUBJECT), name);
}

static const char *location_of(struct trace *trace, const char *name)
{
	size_t count;
	const struct attribute *place = attributes_of(trace_attributes(trace, NULL),
						      source_row(trace, name)->key.label, &count);

	cr_assert_eq(count, 1, "%s", name);
	return keep(xasprintf("%s:%u", label_name(place->other), place->number));
}

Test(chrome_sources, a_path_is_a_subject_once_for_nested_spans)
{
	struct trace *trace = log_of(
		TRACE(WITH(0, 10, "checkSourceFile", "\"path\":\"/p/./a.ts\""),
		      WITH(2, 3, "checkExpression", "\"kind\":79,\"path\":\"/p/a.ts\""),
		      WITH(10, 4, "findSourceFile", "\"fileName\":\"/p/b.ts\""),
		      WITH(14, 1, "build", "\"profile\":\"release\""), EDGE("B", 20, "emit"),
		      EVENT(1, "E", 26, "emit", ",\"args\":{\"jsFilePath\":\"/p/a.js\"}") "},"));

	assert_ns(source_row(trace, "/p/a.ts")->self.elapsed, 10 * US);
	assert_ns(source_row(trace, "/p/a.ts")->total.calls, 1);
	assert_ns(source_row(trace, "/p/b.ts")->self.elapsed, 4 * US);
	assert_ns(source_row(trace, "/p/a.js")->self.elapsed, 6 * US);
	assert_ns(source_row(trace, "[outside source]")->self.elapsed, 1 * US);
}

Test(chrome_sources, cmake_is_charged_by_line_and_by_file)
{
	struct trace *trace = log_of(sample("real/cmake3.25-configure.profile.json"));
	const char *sleep = "/demo/CMakeLists.txt:4";

	assert_ns(source_row(trace, sleep)->self.elapsed,
		  total_at(trace, "f > execute_process")->elapsed);
	cr_assert_geq(source_row(trace, sleep)->self.elapsed, 100 * MS);
	cr_assert_str_eq(location_of(trace, sleep), sleep);
	assert_ns(must_find_row(rows_by(trace, LABEL_HEADER), "/demo/CMakeLists.txt")->self.elapsed,
		  total_of(trace)->elapsed);
}

Test(chrome_sources, clang_names_its_costly_declarations_at_file_scope)
{
	struct trace *trace = log_of(
		TRACE(DETAILED(200, 3000, "EvaluateAsRValue", "<a.c:1:37, col:51>"),
		      DETAILED(100, 9000, "EvaluateAsInitializer", "K"),
		      DETAILED(0, 9200, DECLARATION, "a.c:3:1"),
		      DETAILED(10100, 5000, "EvaluateAsConstantExpr", "<a.c:5:15, line:6:2>"),
		      DETAILED(10000, 6000, DECLARATION, "a.c:5:1 <Spelling=b.h:2:9>"),
		      DETAILED(20200, 1000, "EvaluateAsInitializer", "local"),
		      DETAILED(20100, 2000, "ParseFunctionDefinition", "f"),
		      DETAILED(20000, 2100, DECLARATION, "a.c:8:1"),
		      DETAILED(30000, 20, DECLARATION, "a.c:9:1")));

	cr_assert_eq(rows_count(rows_by(trace, LABEL_SUBJECT)), 4);
	assert_ns(source_row(trace, "K")->self.elapsed, 9000 * US);
	cr_assert_str_eq(location_of(trace, "K"), "a.c:3");
	assert_ns(source_row(trace, "a.c:5")->self.elapsed, 6000 * US);
	assert_ns(source_row(trace, "f")->self.elapsed, 2000 * US);
	cr_assert_str_eq(location_of(trace, "f"), "a.c:8");
}

Test(chrome_sources, a_verbose_trace_locates_its_templates)
{
	assert_contains(
		location_of(log_of(sample("real/clang22-O0-shapes-verbose.time-trace.json")),
			    "__gnu_cxx::__numeric_traits_integer<long>"),
		"/usr/include/c++/12/ext/numeric_traits.h:");
}

/* The figures are from the file: each module runs from its first span to the end of OptModule. */
Test(chrome_sources, thinlto_counts_by_module_pass_and_function)
{
	struct trace *trace = log_of(sample("real/lld19-thinlto-2threads.time-trace.json"));
	const struct rows *modules = rows_by(trace, LABEL_HEADER);
	const int64_t shapes = 256028 + 129606 - 27729, kernels = 495060 + 105694 - 31278;
	const int64_t driver = must_find_row(modules, "driver.o")->total.elapsed / US;
	const int64_t waited = 495060 + 105694 - 27729;

	assert_ns(must_find_row(modules, "shapes.o")->total.elapsed, shapes * US);
	assert_ns(must_find_row(modules, "kernels.o")->total.elapsed, kernels * US);
	cr_assert(driver > 4406 && driver <= 402395 + 4406 - (256028 + 129606));
	assert_ns(total_of(trace)->elapsed, (603979 - waited + shapes + kernels + driver) * US);
	assert_ns(total_at(trace, "ExecuteLinker > Link > LTO > ThinLTO module")->calls, 3);
	cr_assert_gt(source_row(trace, "pressure")->self.elapsed, 103067 * US);
}

Test(chrome_sources, a_threaded_trace_shows_its_wall_time)
{
	const char *link = data_path("real/lld19-thinlto-2threads.time-trace.json");

	assert_contains(sh_ok("ptview report '%s'", link), "977 ms elapsed, 604 ms wall");
	assert_contains(
		sh_ok("ptview merge -o a.pt '%s' && ptview report --format json a.pt", link),
		"\"wall_ns\": 603979000");
	cr_assert_null(strstr(
		sh_ok("ptview report '%s'", data_path("written/trace-bazel-critical-path.json")),
		" wall"));
}
