#!/bin/sh
# Speed is shown after a pass and only then, and a device's peak is measured once.
set -u
. tests/support/workspace.sh
rate='[0-9.,]*[1-9][0-9.,]*'

case_pass() {
    title='a pass shows three speeds'
    check 0 4.1 --from solutions --no-cache
    holds grep -q "yours $rate GFLOP/s; the solution $rate; this device's arithmetic peak $rate" "$scratch/out"

    title='the kept peak is used'
    sed -i 's/\("operations[^"]*":\)[^,}]*/\1 987e12/' "$CLBOOK_WORKSPACE/.clbook/peaks.json"
    check 0 4.1 --from solutions --no-cache
    says '987,000'
}

case_no_speed() {
    title='--no-speed shows none'
    check 0 4.1 --from solutions --no-cache --no-speed
    never_says 'GFLOP/s'
}

case_failure() {
    title='nor does a failure'
    exits 1 tests/try.sh solutions/04-matmul/2-coalesced/mistakes/down-a-column.patch
    says 'too-much-traffic'
    never_says 'GFLOP/s'
}

run_cases
