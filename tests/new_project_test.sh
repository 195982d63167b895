#!/bin/sh
# clbook new, and the Makefile of the project that it writes.
# shellcheck disable=SC2317
. tests/support/expect.sh
clbook=$(cd "${BUILD:-build}" && pwd)/bin/clbook
project="$scratch/my projects/it's #1"

start_afresh() {
    rm -rf "$project"
    exits 0 "$clbook" new "$project"
}
in_project() { (cd "$project" && MAKEFLAGS='' "$@"); }

case_runs() {
    exits 0 in_project make
    never_says warning
    exits 0 in_project ./program
    says 'All 1000 squares are right'
    exits 0 in_project make profile
    says 'square 1 '
    never_says failed
}

case_says_what_is_wrong() {
    exits 0 in_project make
    sed -i 's/\* values/+ values/' "$project/kernel.cl"
    exits 1 in_project ./program
    says 'squares[1] is 2, not 1'
    echo oops >>"$project/kernel.cl"
    exits 1 in_project ./program
    says oops 'clBuildProgram failed with error -11'
    rm "$project/kernel.cl"
    exits 1 in_project ./program
    says 'kernel.cl is missing'
}

case_checks_and_debugs() {
    exits 0 in_project make check
    says 'All 1000 squares are right'
    sed -i 's/i < n/i <= n/' "$project/kernel.cl"
    exits 2 in_project make check
    says 'kernel.cl:7: out-of-bounds' 'work-item 1000 reads values[1000]'
    exits 0 in_project sh -c "printf 'print i\nworkitem 70\nnext\nprint values[i]\n' | make debug"
    says 'Stopped in work-item 1000, at kernel.cl:7' '1 = 1000' '2 = 70'
}

case_overwrites_nothing() {
    echo mine >"$project/main.c"
    exits 2 "$clbook" new "$project"
    exits 2 "$clbook" new "$project/main.c"
    exits 2 in_project "$clbook" new ''
    exits 2 "$clbook" new
    holds test "$(cat "$project/main.c")" = mine
    mkdir "$project/empty"
    exits 0 "$clbook" new "$project/empty"
}

run_cases start_afresh
