# Usage: awk -f layers.awk layers.txt SOURCE...
# Fails on an include that layers.txt does not allow. Files outside every part may include anything.
function complain(message) {
    print FILENAME ":" FNR ": " message > "/dev/stderr"
    failed = 1
}

function part_of(path,    part, longest) {
    for (part in parts)
        if (index(path, part) == 1 && length(part) > length(longest))
            longest = part
    return longest
}

# As the compiler finds it: beside the file that includes it, or else from the top of the tree.
function resolve(name,    path, line) {
    path = FILENAME
    sub(/[^\/]*$/, "", path)
    path = path name
    while (sub(/[^\/]+\/\.\.\//, "", path))
        continue
    if (path != FILENAME && (getline line < path) < 0)
        return name
    close(path)
    return path
}

NR == FNR {
    if (NF == 0 || $1 == "#")
        next
    for (i = 2; i <= NF; i++) {
        if (!($i in parts))
            complain($i " is not a part above " $1)
        allowed[$1, $i] = 1
    }
    parts[$1] = allowed[$1, $1] = 1
    next
}

FNR == 1 { from = part_of(FILENAME) }

from != "" && /^#include "/ {
    split($0, quoted, "\"")
    name = resolve(quoted[2])
    if (name ~ /\// && !((from, part_of(name)) in allowed))
        complain(from " may not include " name "; see mk/layers.txt")
}

END { exit failed }
