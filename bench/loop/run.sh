#!/bin/sh
# Times the edit-and-check loop. Each figure is the median of ROUNDS, taken in turn.
set -eu
. bench/loop/common.sh
exercise=03-vector-add/1-add

verdict() { says "$1" make check CH=3 EX=1; }

watched_pass() {
    passed=false
    while read -r line <&3 && [ "${line#Watching}" = "$line" ]; do
        case $line in *" passed "*) passed=true ;; esac
    done
    $passed
}

tests/prepare.sh $exercise "$scratch/watched/exercises"
tests/prepare.sh $exercise "$CLBOOK_WORKSPACE/exercises"
mkfifo "$scratch/pipe"
CLBOOK_WORKSPACE=$scratch/watched "${BUILD:-build}/bin/clbook" watch 3.1 --device cpu </dev/null >"$scratch/pipe" &
watcher=$!
exec 3<"$scratch/pipe"
watched_pass

for _ in $(seq "${ROUNDS:-5}"); do
    timed bare bare
    edit "$CLBOOK_WORKSPACE" $exercise host.c
    edit "$CLBOOK_WORKSPACE" $exercise kernel.cl
    timed edited verdict ' passed '
    timed unchanged verdict ' passed '
    edit "$CLBOOK_WORKSPACE" $exercise kernel.cl no-guard
    timed faulty verdict out-of-bounds
    edit "$scratch/watched" $exercise kernel.cl
    timed kernel watched_pass
    edit "$scratch/watched" $exercise host.c
    timed host watched_pass
done

heading
row 'make check, edited' edited 1.0
row 'make check, faulty kernel' faulty 0.25
row 'make check, unchanged' unchanged 0.1
row 'make watch, kernel saved' kernel 0.35
row 'make watch, host saved' host 0.35
