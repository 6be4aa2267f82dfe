# shellcheck shell=bash
# hiplab itself says what may come next. Where it has no answer, a file's name does.
_hiplab() {
  mapfile -t COMPREPLY < <("${1/#\~/$HOME}" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _hiplab hiplab
