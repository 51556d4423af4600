#include "recorder/gcc/unit/command_line.h"

#include <opts.h>
#include <toplev.h>

/* Matched by text, not by OPT_ code, as each front end knows only its own options. */
static const char *const not_flags[] = { "-I",
					 "-M",
					 "-dumpbase",
					 "-dumpdir",
					 "-fintrinsic-modules-path",
					 "-fltrans-output-list",
					 "-fpre-include",
					 "-fresolution",
					 "-idirafter",
					 "-imulti",
					 "-iplugindir",
					 "-iprefix",
					 "-iquote",
					 "-isys",
					 "-J",
					 "-o",
					 "-quiet",
					 "-version" };

static bool begins(const char *text, const char *prefix)
{
	return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_own(const cl_decoded_option &option, const plugin_name_args *plugin)
{
	if (option.opt_index == OPT_fplugin_)
		return strcmp(option.arg, plugin->full_name) == 0 ||
		       strcmp(option.arg, plugin->base_name) == 0;
	return option.opt_index == OPT_fplugin_arg_ && begins(option.arg, plugin->base_name) &&
	       option.arg[strlen(plugin->base_name)] == '-';
}

void command_line_hide_plugin(const plugin_name_args *plugin)
{
	bool alone = true;
	unsigned kept = 0;

	for (unsigned i = 0; i < save_decoded_options_count; i++) {
		if (save_decoded_options[i].opt_index == OPT_fplugin_)
			alone &= is_own(save_decoded_options[i], plugin);
	}
	for (unsigned i = 0; i < save_decoded_options_count; i++) {
		const cl_decoded_option option = save_decoded_options[i];

		/* The driver adds -iplugindir for any plugin. */
		if (!is_own(option, plugin) && !(alone && option.opt_index == OPT_iplugindir_))
			save_decoded_options[kept++] = option;
	}
	save_decoded_options_count = kept;
}

static bool is_flag(const cl_decoded_option &option)
{
	if (option.opt_index >= N_OPTS) /* the program, an input, or an option that is ignored */
		return false;
	for (const char *prefix : not_flags) {
		if (begins(option.orig_option_with_args_text, prefix))
			return false;
	}
	return true;
}

char *command_line_flags()
{
	vec<char> text = vNULL;

	for (unsigned i = 0; i < save_decoded_options_count; i++) {
		if (!is_flag(save_decoded_options[i]))
			continue;
		if (!text.is_empty())
			text.safe_push(' ');
		for (const char *at = save_decoded_options[i].orig_option_with_args_text; *at; at++)
			text.safe_push(*at);
	}
	text.safe_push('\0');
	char *flags = xstrdup(text.address());

	text.release();
	return flags;
}
