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
    sed -i 's/\("rates": *\[\)[^,]*/\1 987e12/' "$CLBOOK_WORKSPACE/.clbook/peaks.json"
    check 0 4.1 --from solutions --no-cache
    says '987,000'
}

case_estimate() {
    title='a pass shows an estimate for a GPU'
    check 0 10.1 --from solutions --no-cache --seed 1
    says 'Estimated for an NVIDIA H100' 'bound by local memory and its banks'
    first=$(jq '.exercises[0].estimate.nanoseconds' "$scratch/json")

    title='which no seed changes'
    check 0 10.1 --from solutions --no-cache --seed 2
    reports ".exercises[0].estimate | .nanoseconds == $first and .solution.nanoseconds > 0"
}

case_no_speed() {
    title='--no-speed shows none'
    check 0 4.1 --from solutions --no-cache --no-speed
    never_says 'GFLOP/s'
    never_says 'H100'
}

case_failure() {
    title='nor does a failure'
    exits 1 tests/try.sh solutions/04-matmul/2-coalesced/mistakes/down-a-column.patch
    says 'too-much-traffic'
    never_says 'GFLOP/s'
    never_says 'H100'
}

run_cases
