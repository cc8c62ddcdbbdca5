# shellcheck shell=bash
# Completion for wezk in bash, and in zsh after `autoload bashcompinit && bashcompinit`. Commands,
# options and their values are read from --help. Anything else is completed as a file name.

_wezk() {
    local wezk=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local commands command='' help choices='' each
    commands=$("$wezk" --help 2>/dev/null | sed -n 's/^  \([a-z][a-z]*\)  .*/\1/p' | tr '\n' ' ')
    for each in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ -z $command && " $commands" == *" $each "* ]]; then command=$each; fi
    done
    help=$("$wezk" ${command:+"$command"} --help 2>/dev/null)

    if [[ $word == -* ]]; then
        choices=$(grep -oE -- '--[a-z][a-z0-9-]*' <<<"$help" | sort -u)
    elif [[ $previous == -* && $help =~ "$previous "([a-z0-9-]+(\|[a-z0-9-]+)+) ]]; then
        choices=${BASH_REMATCH[1]}
    elif [[ -z $command ]]; then
        choices=$commands
    elif [[ $previous == "$command" ]]; then
        # Subcommands stand in the usage lines, or begin a line of a list.
        choices=$(sed -n -e "s/^.\{7\}wezk $command \([a-z][a-z0-9|-]*\).*/\1/p" \
            -e 's/^  \([a-z][a-z0-9-]*\) .*/\1/p' <<<"$help" | sort -u)
    fi
    COMPREPLY=()
    for each in $(compgen -W "${choices//|/ }" -- "$word"); do COMPREPLY+=("$each"); done
}

complete -o default -F _wezk wezk
