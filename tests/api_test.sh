#!/bin/sh
# The strict driver's OpenCL beyond what the exercises use, through clbook check -- PROGRAM.
# shellcheck disable=SC2317
. tests/support/workspace.sh
unset CLBOOK_WORKSPACE
expected=$PWD/tests/api/piglit.txt
sources=$PWD/tests/api
subject=$(dirname "$clbook")/../tests/api-subject

passes() {
    check 0 "$@"
    reports '.program | .checked and .findings == [] and .warnings == []'
}

# lists_only LIST KIND MARK
lists_only() {
    line=$(grep -hnF "[$3]" "$sources"/*.c | cut -d: -f1)
    reports "[.program.$1[] | {kind, line}] == [{kind: \"$2\", line: $line}]"
}

# finds KIND MARK ACTION
finds() {
    check 1 -- "$subject" "$3"
    lists_only findings "$1" "$2"
}

# warns STATUS KIND MARK ACTION
warns() {
    check "$1" -- "$subject" "$4"
    lists_only warnings "$2" "$3"
    reports '.program.findings == []'
}

case_right_calls() { passes -- "$subject" shapes images rectangles links refusals; }

case_real_device() { passes --device cpu -- "$subject" images rectangles links; }

case_threads_and_children() {
    passes -- "$subject" threads
    check 0 -- "$subject" child
    says 'a forked process'
}

case_long_run() { passes -- "$subject" long_run; }

case_faults() {
    finds missing-wait read unordered_image
    finds api-misuse late released_sampler
    finds api-misuse mapped mapped_image
    check 1 -- "$subject" overrun_in_second_unit
    says 'v[64] = 1;'
}

case_rules() {
    cd "$scratch" || return
    passes -- "$subject" queries sub_groups empty_launches required_size named_sampler \
        inline_in_units new_header terminated submitted context_destructor lent_scratch constants
}

case_least_limits() {
    passes --limits least -- "$subject" least queries sub_groups constants images rectangles
}

case_unwatched_links() {
    passes --kernel other -- "$subject" links
    passes --kernel other -- "$subject" links_elsewhere
}

case_broken_rules() {
    finds api-misuse early released_once
    says CL_INVALID_EVENT_WAIT_LIST
    finds api-misuse constant large_constant
    says 'Declare a larger array as __global const'
    finds api-misuse unmap overwritten_pointer
    says 'overwrites the pointer, and copies nothing'
    warns 0 missing-wait lent stale_array
    warns 0 missing-wait unflushed unflushed_callback
}

case_error_after_probes() {
    warns 1 api-misuse query fails_after_query
    warns 1 api-misuse probe fails_after_probes
    warns 1 api-misuse survived fails_later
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
