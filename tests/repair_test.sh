#!/bin/sh
# Skeletons that hold a fault can be run, and chapter 9's reports keep the fault's place back.
set -u
. tests/support/workspace.sh

case_untouched() {
    title='an untouched repair is to do, and tells its symptom'
    check 1 9.1
    says 'The symptom: The thumbnails' 'Repair '
    reports '.exercises[0] | .status == "todo" and .points == 0'

    title='it can be run, and stays to do; a skeleton with gaps cannot'
    exits 0 "$clbook" run 9.1
    says 'thumbnail (out)'
    exits 0 "$clbook" progress 9
    never_says 'edited'
    exits 1 "$clbook" run 3.2
    says 'nothing to run yet'
    "$clbook" run 2.4 >"$scratch/out" 2>&1
    says 'under your host'
}

case_debugger() {
    title='the debugger shows a race, and the grader does not'
    exits 0 sh -c "'$clbook' debug 9.2 </dev/null"
    says 'order in which work-items run' 'data-race at line 18' 'and at line 14'
    never_says 'kernel.cl:18: data-race'
}

case_place_kept_back() {
    title='an edit does not reveal the place, but the JSON has it'
    patch=$home/solutions/09-debugging/1-overrun/mistakes/only-the-guard.patch
    tests/prepare.sh 09-debugging/1-overrun "$CLBOOK_WORKSPACE/exercises" "$patch"
    check 1 9.1
    says 'kernel.cl: out-of-bounds' 'Seen with a picture of 4 x 3'
    never_says 'picture[bottom'
    reports '.exercises[0].findings[0] | .kind == "out-of-bounds" and .line > 0'

    title='the third hint reveals it, in a cached verdict too'
    for _ in 1 2; do exits 0 "$clbook" hint 9.1; done
    check 1 9.1
    never_says 'picture[bottom'
    exits 0 "$clbook" hint 9.1
    check 1 9.1
    says 'picture[bottom'
    reports '.exercises[0].cached'
}

run_cases fresh_workspace
