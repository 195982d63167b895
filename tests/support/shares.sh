#!/bin/sh
# Usage: shares.sh PROGRAM NAMES
# Runs `PROGRAM FOLDER NAMES SHARE SHARES` once for each share, side by side, in a scratch workspace.
set -u
. tests/support/scratch.sh
export CLBOOK_WORKSPACE="$scratch"

cores=$(nproc)
shares=${SHARES:-$((cores < 8 ? cores : 8))}
workers=
for share in $(seq 0 $((shares - 1))); do
    "$1" "$CLBOOK_WORKSPACE/$share" "$2" "$share" "$shares" >"$CLBOOK_WORKSPACE/$share.log" 2>&1 &
    workers="$workers $!"
done
status=0
for worker in $workers; do
    wait "$worker" || status=1
done
cat "$CLBOOK_WORKSPACE"/*.log
exit "$status"
