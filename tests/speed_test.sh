#!/bin/sh
# Speed is shown after a pass and only then, and a device's peak is measured once.
set -eu
CLBOOK_WORKSPACE=$(mktemp -d)
export CLBOOK_WORKSPACE
trap 'rm -rf "$CLBOOK_WORKSPACE"' EXIT
report=$CLBOOK_WORKSPACE/report
peaks=$CLBOOK_WORKSPACE/.clbook/peaks.json

check() {
    "$BUILD/bin/clbook" check 4.1 --from solutions --no-cache "$@" >"$report"
}

fail() {
    cat "$report"
    echo "$1"
    exit 1
}

rate='[0-9.,]*[1-9][0-9.,]*'
check
grep -q "yours $rate GFLOP/s; the solution $rate; this device's arithmetic peak $rate" "$report" ||
    fail 'a pass does not show three speeds'

sed -i 's/\("operations[^"]*":\)[^,}]*/\1 987e12/' "$peaks"
check
grep -q '987,000' "$report" || fail 'the kept peak is not used'

check --no-speed
! grep -q 'GFLOP/s' "$report" || fail '--no-speed shows a speed'

tests/try.sh tests/mistakes/04-matmul/2-coalesced/down-a-column.patch >"$report" || true
grep -q 'too-much-traffic' "$report" || fail 'the mistake is not found'
! grep -q 'GFLOP/s' "$report" || fail 'a failure shows a speed'
