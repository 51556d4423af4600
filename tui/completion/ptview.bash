# shellcheck shell=bash
# Completion of ptview(1) for bash. It uses the bash-completion package only where that is loaded.

_ptview_flags() {
	local rows='--by --chains --families --scaffolding
		--timer --function --unit --header --template --group
		--declaration --phase
		--sort --order --self --reverse --top --format'

	case $1 in
	report | history) echo "$rows" ;;
	advise) echo --top --evidence --item --format ;;
	diff) echo "$rows --fail-over --common" ;;
	bench) echo "$rows --fail-over --common --runs --warmup --prepare --output --detail --granularity --show-output" ;;
	record) echo --output --append --detail --granularity --quiet ;;
	merge) echo --output ;;
	*) echo "$rows --follow" ;;
	esac
	echo --help --version
}

# Fails unless the flag takes a value other than a path. Prints the values, where they are few.
_ptview_values() {
	case $1 in
	--by) echo tree timer phase source function header template declaration unit directory group file step ;;
	--sort) echo elapsed user system cpu calls memory peak wall start name counter:size ;;
	--order) echo change percent a b ;;
	--format)
		echo text json markdown
		[[ ${COMP_WORDS[1]} == advise ]] || echo csv folded chrome
		;;
	--timer | --function | --unit | --header | --template | --group | --top | --fail-over) ;;
	--declaration | --phase | --item) ;;
	--runs | --warmup | --prepare | --granularity) ;;
	*) return 1 ;;
	esac
}

# Completes the command that `ptview record --` runs, if the cursor is in it.
_ptview_recorded() {
	local -i index

	for ((index = 2; index < COMP_CWORD; index++)); do
		[[ ${COMP_WORDS[index]} == -- ]] || continue
		if declare -F _command_offset >/dev/null; then
			_command_offset $((index + 1))
		elif ((index + 1 == COMP_CWORD)); then
			mapfile -t COMPREPLY < <(compgen -c -- "${COMP_WORDS[COMP_CWORD]}")
		fi
		return 0
	done
	return 1
}

_ptview() {
	local command=${COMP_WORDS[1]} word=${COMP_WORDS[COMP_CWORD]}
	local flag=${COMP_WORDS[COMP_CWORD - 1]} choices

	COMPREPLY=()
	[[ $command == record ]] && _ptview_recorded && return
	# bash splits --by=tree into three words.
	[[ $word == = ]] && word=''
	[[ $flag == = ]] && flag=${COMP_WORDS[COMP_CWORD - 2]}

	if choices=$(_ptview_values "$flag"); then
		compopt +o default 2>/dev/null
	elif [[ $word == -* ]]; then
		choices=$(_ptview_flags "$command")
	elif ((COMP_CWORD == 1)); then
		compopt -o filenames 2>/dev/null
		mapfile -t COMPREPLY < <(compgen -f -- "$word")
		choices='report advise diff record bench history merge'
	fi
	mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _ptview ptview
