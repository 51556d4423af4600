#compdef ptview
# Completion of ptview(1) for zsh.

local subcommand=browse
local -a subcommands common rows gate recording

subcommands=(
	'report:print the rows of all paths, added up'
	'advise:say what to change, and what it will save'
	'diff:compare traces'
	'record:run a build and record its compilers'
	'bench:record two commands in turn and compare them'
	'history:find the commits at which the time changed'
	'merge:join traces and reports into one file'
)
common=(
	'(- *)'{-h,--help}'[print the help]'
	'(- *)'{-V,--version}'[print the version]'
)
rows=(
	'--by=[what the rows are]:kind:(tree timer phase source function header template declaration unit directory group file step)'
	'--chains[nest rows as they were reached]'
	'--families[join the instances of a template]'
	'--scaffolding[show pass managers and each level of recursion]'
	'*--timer=[keep only the time in a timer]:name: '
	'*--function=[keep only the time in a function]:name: '
	'*--unit=[keep only the time in a unit]:name: '
	'*--header=[keep only the time in a header]:name: '
	'*--template=[keep only the time in a template]:name: '
	'*--declaration=[keep only the time in a declaration]:name: '
	'*--phase=[keep only the time in a phase]:phase:("front end" optimiser "code generator" other)'
	'*--group=[keep only the time in a group of timers]:name: '
	'--sort=[figure to sort by]:key:(elapsed user system cpu calls memory peak wall start name counter\:size)'
	'--order=[part of a comparison to sort by]:part:(change percent a b)'
	'--self[use self figures, not totals]'
	'--reverse[reverse the order]'
	'--top=[print only the costliest rows]:count: '
	'--format=[print in this format]:format:(text json csv markdown folded chrome)'
)
gate=(
	'--fail-over=[exit with 1 if the time grew by more]:percent: '
	'--common[compare only the units that both sides have]'
)
recording=(
	'--detail[also record the timers of GCC itself]'
	'--granularity=[let Clang drop shorter spans]:microseconds: '
)

if ((CURRENT > 2)) && [[ $words[2] == (report|advise|diff|record|bench|history|merge) ]]; then
	subcommand=$words[2]
	shift words
	((CURRENT--))
elif ((CURRENT == 2)); then
	_describe command subcommands
fi

case $subcommand in
browse)
	_arguments -S $common $rows '--follow[watch a running compile]' '*:path:_files'
	;;
report | history)
	_arguments -S $common $rows '*:path:_files'
	;;
advise)
	_arguments -S $common '--top=[print only the first items]:count: ' \
		'--evidence[also print the evidence of each item]' \
		'--item=[print one item, with its evidence]:number: ' \
		'--format=[print in this format]:format:(text json markdown)' '*:path:_files'
	;;
diff)
	_arguments -S $common $rows $gate '*:path:_files'
	;;
record)
	_arguments -S -A '-*' $common $recording \
		'(-o --output)'{-o+,--output=}'[trace to write]:file:_files' \
		'--append[add a run to the trace]' \
		'(-q --quiet)'{-q,--quiet}'[print no summary]' \
		'(-)1:command:_command_names -e' '*::argument:_normal'
	;;
bench)
	_arguments -S $common $rows $gate $recording \
		'--runs=[runs of each command]:count: ' \
		'--warmup=[runs to discard first]:count: ' \
		'--prepare=[command to run before every run]:command:_cmdstring' \
		'(-o --output)'{-o+,--output=}'[directory for a.pt and b.pt]:directory:_files -/' \
		"--show-output[pass on the commands' output]" \
		':command A:_cmdstring' ':command B:_cmdstring'
	;;
merge)
	_arguments -S $common '(-o --output)'{-o+,--output=}'[trace to write]:file:_files' \
		'*:path:_files'
	;;
esac
