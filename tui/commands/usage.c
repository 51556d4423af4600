#include "tui/commands/usage.h"

#include <bsd/stdlib.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/version.h"
#include "tui/commands/commands.h"
#include "tui/text/message.h"

#define MAX_FLAGS 64
#define HELP_COLUMN 24
#define HELP_WIDTH 80

enum {
	FLAG_HELP = 'h',
	FLAG_VERSION = 'V'
};

static const struct flag common_flags[] = {
	{ FLAG_HELP, "help", NULL, "print this help" },
	{ FLAG_VERSION, "version", NULL, "print the version" },
	{ 0 },
};

static const char *current_command;

/* The flags of a usage, as getopt_long wants them too. */
struct flag_set {
	const struct flag *flags[MAX_FLAGS];
	size_t count;
	struct option options[MAX_FLAGS + 1];
	char letters[2 * MAX_FLAGS + 3];
};

static void gather_flags(struct flag_set *set, const struct usage *usage)
{
	const struct flag *const lists[] = { usage->flags[0], usage->flags[1], common_flags };
	char *letter = stpcpy(set->letters, usage->runs_command ? "+:" : ":");

	for (size_t i = 0; i < COUNT_OF(lists); i++)
		for (const struct flag *flag = lists[i];
		     flag != NULL && flag->name != NULL && set->count < MAX_FLAGS; flag++) {
			const bool valued = flag->argument != NULL;

			set->options[set->count] =
				(struct option){ flag->name,
						 valued ? required_argument : no_argument, NULL,
						 flag->code };
			set->flags[set->count++] = flag;
			if (flag->code < FLAG_LONG_ONLY)
				letter += sprintf(letter, "%c%s", flag->code, valued ? ":" : "");
		}
}

static void print_flag(const struct flag *flag)
{
	int column = flag->code < FLAG_LONG_ONLY ? printf("  -%c, ", flag->code) : printf("      ");

	column += printf("--%s", flag->name);
	if (flag->argument != NULL)
		column += printf(" %s", flag->argument);
	if (column >= HELP_COLUMN)
		column = HELP_WIDTH;
	for (const char *word = flag->help; *word != '\0'; word += strspn(word, " ")) {
		const int length = (int)strcspn(word, " ");

		if (column + 1 + length >= HELP_WIDTH) {
			putchar('\n');
			column = 0;
		}
		column += printf("%*s %.*s", column < HELP_COLUMN ? HELP_COLUMN - column : 0, "",
				 length, word);
		word += length;
	}
	putchar('\n');
}

static void print_help(const struct usage *usage, const struct flag_set *set)
{
	const size_t length = strlen(usage->about);

	printf("usage: ptview %s%s%s\n\n%s%s\nOptions:\n",
	       usage->command != NULL ? usage->command : "", usage->command != NULL ? " " : "",
	       usage->synopsis, usage->about,
	       length > 0 && usage->about[length - 1] == '\n' ? "" : "\n");
	for (size_t i = 0; i < set->count; i++)
		print_flag(set->flags[i]);
}

_Noreturn static void refuse_flag(const struct flag_set *set, const char *word)
{
	for (size_t i = 0; i < set->count; i++)
		if (set->flags[i]->code == optopt && set->flags[i]->argument != NULL)
			usage_error("--%s needs a value: %s", set->flags[i]->name,
				    set->flags[i]->argument);
		else if (set->flags[i]->code == optopt)
			usage_error("--%s takes no value", set->flags[i]->name);
	if (optopt != 0)
		usage_error("unknown option -%c", optopt);
	usage_error("unknown or ambiguous option %s", word);
}

int usage_next(const struct usage *usage, int argc, char **argv)
{
	struct flag_set set = { .count = 0 };

	current_command = usage->command;
	gather_flags(&set, usage);

	const int code = getopt_long(argc, argv, set.letters, set.options, NULL);

	if (code == '?' || code == ':')
		refuse_flag(&set, argv[optind - 1]);
	if (code == FLAG_HELP)
		print_help(usage, &set);
	else if (code == FLAG_VERSION)
		puts("ptview " PTVIEW_VERSION);
	else
		return code;
	message_check_output();
	exit(EXIT_DONE);
}

_Noreturn void usage_error(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	const char *text = xvasprintf(format, arguments);
	va_end(arguments);
	message_die("%s (see ptview %s%s--help)", text,
		    current_command != NULL ? current_command : "",
		    current_command != NULL ? " " : "");
}

int64_t usage_number(const char *flag, const char *text, int64_t least, int64_t most)
{
	const char *problem;
	const int64_t number = strtonum(text, least, most, &problem);

	if (problem != NULL)
		usage_error("%s takes a whole number from %" PRId64 " to %" PRId64 ", not '%s'",
			    flag, least, most, text);
	return number;
}
