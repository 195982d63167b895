#!/bin/sh
# The strict driver's OpenCL beyond what the exercises use, through clbook check -- PROGRAM.
# shellcheck disable=SC2317
. tests/support/workspace.sh
unset CLBOOK_WORKSPACE
expected=$PWD/tests/api/piglit.txt
source=$PWD/tests/api/subject.c
subject=$(dirname "$clbook")/../tests/api-subject

passes() {
    check 0 "$@"
    reports '.program | .checked and .findings == [] and .warnings == []'
}

# finds KIND MARK ACTION
finds() {
    check 1 -- "$subject" "$3"
    line=$(grep -nF "[$2]" "$source" | cut -d: -f1)
    reports "[.program.findings[] | {kind, line}] == [{kind: \"$1\", line: $line}]"
}

case_right_calls() { passes -- "$subject" shapes images rectangles links refusals; }

case_real_device() { passes --device cpu -- "$subject" images rectangles links; }

case_threads_and_children() { passes -- "$subject" child threads; }

case_long_run() { passes -- "$subject" long_run; }

case_faults() {
    finds missing-wait read unordered_image
    finds api-misuse late released_sampler
    finds api-misuse mapped mapped_image
    check 1 -- "$subject" overrun_in_second_unit
    says 'v[64] = 1;'
}

case_piglit() {
    for program in /usr/lib*/piglit/bin/cl-[ac]* /usr/lib/*/piglit/bin/cl-[ac]*; do
        [ -x "$program" ] || continue
        name=${program##*/cl-}
        "$clbook" check --json "$scratch/json" -- "$program" >"$scratch/out" 2>&1
        result=$(sed -n 's/^PIGLIT: {"result": "\([a-z]*\)".*/\1/p' "$scratch/out")
        kinds=$(jq -r '[.program.findings[].kind] | join(",")' "$scratch/json")
        wanted=$(awk -v name="$name" '$1 == name { print $2, $3 }' "$expected")
        [ "$result ${kinds:--}" = "${wanted:-pass -}" ] || complain "$name: $result $kinds"
    done
    [ -n "${name-}" ] || echo "Not tested: there is no piglit."
}

run_cases
