# hiplab itself says what may come next. Where it has no answer, a file's name does.
function __hiplab_next
    set -l typed (commandline -opc)
    set -l begun (commandline -ct)
    $typed[1] --complete $typed[2..] "$begun" 2>/dev/null
end
complete -c hiplab -f -n 'count (__hiplab_next) >/dev/null' -a '(__hiplab_next)'
