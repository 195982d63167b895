# Usage: awk -f layers.awk layers.txt SOURCE...
# Fails on an include that layers.txt does not allow. Files outside every part may include anything.
function part_of(path,    part, longest) {
    for (part in rank)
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

function may_include(from, path,    to, starts, i) {
    to = part_of(path)
    if (to == "" || rank[to] >= rank[from])
        return to == from
    for (i = split(lines[from], starts); i > 1; i--)
        if (index(path, starts[i]) == 1)
            return 1
    return !(2 in starts)
}

NR == FNR {
    if (NF && $1 != "#") {
        rank[$1] = FNR
        lines[$1] = $0
    }
    next
}

FNR == 1 { from = part_of(FILENAME) }

from != "" && /^#include "/ {
    split($0, quoted, "\"")
    path = resolve(quoted[2])
    if (path ~ /\// && !may_include(from, path)) {
        print FILENAME ":" FNR ": " from " may not include " path "; see mk/layers.txt" > "/dev/stderr"
        failed = 1
    }
}

END { exit failed }
