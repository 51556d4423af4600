/* Bad input, bad usage, and output that cannot be written. */
#include <criterion/criterion.h>

#include "tests/support/fixture.h"
#include "tests/support/json.h"

static void write_trace(void)
{
	fixture_file("t.pt", "unit a.c\n  parse e=10\n");
}

TestSuite(trouble, .init = write_trace);

static void check_refused(const char *command, const char *cause)
{
	const struct outcome outcome = sh("%s", command);

	cr_assert_eq(outcome.status, 2, "status %d from %s", outcome.status, command);
	cr_assert_str_empty(outcome.out, "%s printed %s", command, outcome.out);
	cr_assert(starts_with(outcome.err, "ptview: "), "%s", outcome.err);
	cr_assert_str_eq(strchrnul(outcome.err, '\n'), "\n", "not one line: %s", outcome.err);
	assert_contains(outcome.err, cause);
}

static void check_path_refused(const char *path, const char *cause)
{
	static const char *const commands[] = { "", "report", "report t.pt", "diff t.pt",
						"merge -o out.pt" };

	for (size_t i = 0; i < COUNT_OF(commands); i++) {
		const char *command = keep(xasprintf("ptview %s %s", commands[i], path));

		check_refused(command, keep(xasprintf("%s: ", path)));
		check_refused(command, cause);
	}
	sh_ok("test ! -e out.pt");
}

Test(trouble, missing_empty_and_foreign_files_get_one_line)
{
	static const char zip[] = "PK\3\4\0\0\10\10\0\0\0\0\0\0archive/data.pkl";

	write_file("nothing.pt", "");
	write_file("notes.txt", "Nothing here was timed.\n");
	write_bytes("model.pt", zip, sizeof(zip));
	sh_ok("mkdir bare");
	check_path_refused("absent.pt", "No such file");
	check_path_refused("nothing.pt", "empty");
	check_path_refused("notes.txt", "not a ptview trace");
	check_path_refused("model.pt", "zip");
	check_refused("ptview report bare", "bare: the directory holds no files");
	check_refused("ptview diff t.pt bare", "bare: the directory holds no files");
	check_refused("ptview report - </dev/null", "empty");
}

Test(trouble, a_newer_format_is_refused)
{
	size_t length;
	char *bytes = read_file(scratch_path("t.pt"), &length);

	bytes[PT_MAGIC_SIZE] = PT_VERSION + 1;
	write_bytes("newer.pt", bytes, length);
	check_path_refused("newer.pt", "version");
}

Test(trouble, a_cut_trace_opens_with_what_is_sound_and_gives_the_offset)
{
	size_t length;

	read_file(scratch_path("t.pt"), &length);

	const struct outcome outcome =
		sh("(cat t.pt; head -c 20 t.pt) >cut.pt; ptview report --format json cut.pt");
	json_t *report = parse_json(outcome.out);
	const char *warning = json_text(report, "warnings.0");

	cr_assert_eq(outcome.status, 0);
	cr_assert_eq(json_figure(json_row(report, "parse"), "elapsed_ns"), 10 * MS);
	assert_contains(warning, "cut.pt");
	assert_contains(warning, keep(xasprintf("%zu", length + PT_STREAM_HEADER_SIZE)));
	assert_contains(outcome.err, warning);
	assert_contains(sh_ok("ptview report --format markdown cut.pt"), "- warning: cut.pt");
}

Test(trouble, paths_and_arguments_in_messages_are_spelled_out)
{
	check_refused("ptview report 'a\x1b[2J\nb'", "a\\x1b[2J\\nb: ");
	check_refused("ptview report --by '\x1b' t.pt", "'\\x1b'");
	check_refused("ptview report '--\x1b' t.pt", "--\\x1b");
	check_refused("ptview report --unit '\x1b' t.pt", "unit \\x1b");

	const struct outcome cut = sh("head -c -1 t.pt >'\x1b.pt'; ptview report '\x1b.pt'");

	assert_contains(cut.err, "warning: \\x1b.pt");
	assert_lacks(cut.out, "\x1b");
}

Test(trouble, bad_usage_names_the_fault)
{
	check_refused("ptview", "no file or directory");
	check_refused("ptview report", "(see ptview report --help)");
	check_refused("ptview report --bogus t.pt", "--bogus");
	check_refused("ptview report -x t.pt", "-x");
	check_refused("ptview report t.pt --by", "--by needs a value");
	check_refused("ptview report --self=1 t.pt", "--self takes no value");
	check_refused("ptview report --by pass t.pt", "not 'pass'");
	check_refused("ptview report --sort size t.pt", "counter:NAME, not 'size'");
	check_refused("ptview report --format xml t.pt", "not 'xml'");
	check_refused("ptview report --top 0 t.pt", "not '0'");
	check_refused("ptview report --top 3x t.pt", "not '3x'");
	check_refused("ptview report --chains t.pt", "--chains needs");
	check_refused("ptview report --order percent t.pt", "two traces");
	check_refused("ptview report --fail-over 5 t.pt", "--fail-over");
	check_refused("ptview merge t.pt", "-o must name");
	check_refused("ptview merge -o out.pt", "no file or directory");
}

Test(trouble, a_full_disk_is_an_error_in_every_format)
{
	static const char *const commands[] = {
		"report t.pt",
		"report --format json t.pt",
		"report --format csv t.pt",
		"report --format markdown t.pt",
		"report --format folded t.pt",
		"diff t.pt t.pt",
		"--help",
		"--version",
	};

	for (size_t i = 0; i < COUNT_OF(commands); i++)
		check_refused(keep(xasprintf("ptview %s >/dev/full", commands[i])),
			      "standard output: No space left");
}

Test(trouble, a_closed_pipe_is_an_error_and_no_signal)
{
	check_refused("mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; ptview report t.pt >&4",
		      "standard output: Broken pipe");
}

Test(trouble, a_file_size_limit_is_an_error_and_no_signal)
{
	check_refused("ulimit -f 1; ptview report --format json "
		      "$DATA/real/gcc12-O2-kernels.time-report.txt >out.json",
		      "File too large");
}

Test(trouble, a_recorded_command_gets_the_signal_dispositions_that_ptview_got)
{
	const char *ignored = "grep SigIgn /proc/self/status";

	cr_assert_str_eq(sh("ptview record -- %s", ignored).out, sh_ok("%s", ignored));
	cr_assert_str_eq(sh("trap '' PIPE; ptview record -- %s", ignored).out,
			 sh_ok("trap '' PIPE; %s", ignored));
}
