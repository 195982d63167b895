#!/bin/sh
# Grades mutants, keeps a row for each in build/mutants.tsv, and shows the wrong verdicts.
# Usage: run.sh [NAMES]
set -eu
table=${BUILD:-build}/mutants.tsv
if ! tests/support/shares.sh "${BUILD:-build}/tests/mutants" "${1:-all}" >"$table"; then
    tail "$table"
    exit 1
fi
sort -t "$(printf '\t')" -k 2,2V "$table" | awk -F '\t' '
    { count[$1]++ }
    $5 { place[$5]++; placed++ }
    $1 ~ /^[A-Z]/ { print; wrong++ }
    END {
        printf "Faults: %d caught, %d listed as equivalent, %d did not build. ", count["caught"],
            count["equivalent"], count["unbuilt"]
        printf "Rewordings: %d passed. %d got the wrong verdict.\n", count["reworded"], wrong
        if (count["unreviewed"])
            printf "%d more changes passed, and may be right.\n", count["unreviewed"]
        found = place["first"] + place["related"]
        if (placed)
            printf "Of %d faults in a kernel\047s index or bound, %d (%.0f%%) are found: %d at the " \
                "first place and %d at the related one. %d blame another line, and %d none.\n",
                placed, found, 100 * found / placed, place["first"], place["related"],
                place["elsewhere"], place["nowhere"]
        exit wrong || !(count["caught"] + count["reworded"])
    }'
