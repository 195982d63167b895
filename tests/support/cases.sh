# shellcheck shell=sh
# Splits a script into cases that can run alone, as in `make test ONLY=check CASE=watch`. A case is
# a function named case_NAME, defined at the start of a line. It may rely on what the script does
# outside every case, but not on another case. The script ends with `run_cases`.
cases=$(sed -n 's/^case_\([A-Za-z0-9_]*\)() .*/\1/p' "$0")
chosen_case=${CASE-}
unset CASE

if [ -n "$chosen_case" ] && ! echo "$cases" | grep -qxF -- "$chosen_case"; then
    printf '%s has no case "%s". It has:\n%s\n' "${0##*/}" "$chosen_case" "$cases" >&2
    exit 2
fi

# run_cases [COMMAND]: runs the chosen case, or else all in the script's order, with the command
# before each. Fails if anything complained.
# shellcheck disable=SC2120
run_cases() {
    for running_case in ${chosen_case:-$cases}; do
        # shellcheck disable=SC2034 # complain() prints it
        title=$running_case
        "$@"
        "case_$running_case"
    done
    [ "${failures:?source expect.sh too}" -eq 0 ]
}
