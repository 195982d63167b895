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
    $1 ~ /^[A-Z]/ { print; wrong++ }
    END {
        printf "Faults: %d caught, %d listed as equivalent, %d did not build. ", count["caught"],
            count["equivalent"], count["unbuilt"]
        printf "Rewordings: %d passed. %d got the wrong verdict.\n", count["reworded"], wrong
        exit wrong || !(count["caught"] + count["reworded"])
    }'
