#compdef hiplab
# hiplab itself says what may come next. Where it has no answer, a file's name does.
local -a found=(${(f)"$(${~words[1]} --complete "${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
compadd -a found || _files
