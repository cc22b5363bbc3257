# shellcheck shell=bash
# Completion for fagan. The command knows its own words; where it offers none, bash offers files.
_fagan()
{
    local -a words
    read -ra words <<<"${COMP_LINE:0:COMP_POINT}."
    words[-1]=${words[-1]%.}
    [[ ${words[-1]} != --*=* ]] || words=("${words[@]:0:${#words[@]}-1}" "${words[-1]%%=*}" "${words[-1]#*=}")
    words=("${words[@]/#\~\//$HOME/}")
    mapfile -t COMPREPLY < <("${1/#\~/$HOME}" --complete "${words[@]:1}" 2>/dev/null)
}
complete -o default -F _fagan fagan
