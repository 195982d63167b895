#!/bin/sh
# Runs programs that others wrote on PoCL, under the checker and under Oclgrind, each with empty
# caches. The checker must give PoCL's results, and only the findings that faults.txt shows are real.
# Usage: run.sh [PATTERN]. It prints a line for each program whose name matches.
# Outputs and reports are kept in KEPT, and the peers are not run again while theirs are there.
# PEER_LIMIT is the most CPU seconds that Oclgrind gets; 0 leaves it out. With PEERS=no neither
# peer runs, which suits CLBlast's and pyopencl's tests, since they check their own results.
set -u
. tests/support/scratch.sh
. bench/programs/programs.sh
clbook=${BUILD:-build}/bin/clbook
peer_limit=${PEER_LIMIT:-15}
failures=0

# measure TOOL LAUNCHER...: leaves the program's result, its messages and its CPU seconds.
measure() {
    tool=$kept/$1
    shift
    XDG_CACHE_HOME=$(mktemp -d "$scratch/cache.XXXX") run_program "$name" \
        /usr/bin/time -qf '%U %S' -o "$scratch/time" "$@" >"$tool" 2>"$tool.log"
    rm -r "$scratch"/cache.*
    awk '{ printf "%.1f", $1 + $2 }' "$scratch/time" >"$tool.time"
}

# Pixels may be rounded either way.
is_like_pocl() {
    [ "${name%/*}" = ffmpeg ] || { cmp -s "$kept/pocl" "$kept/$1"; return; }
    cmp -l "$kept/pocl" "$kept/$1" 2>&1 | awk '
        function value(octal) { return int(octal / 100) * 64 + int(octal / 10) % 10 * 8 + octal % 10 }
        NF != 3 || (value($2) - value($3)) ^ 2 > 1 { exit 1 }'
}

compare() {
    if ! grep -q '^clbook: .* in [0-9]* call' "$kept/checker.log"; then
        echo "not checked"
    elif [ ! -s "$kept/pocl" ]; then
        jq -r 'if .program.exit == 0 then "passes" else "fails" end' "$kept/report.json"
    elif cmp -s "$kept/pocl" "$kept/checker"; then
        echo same
    elif is_like_pocl checker; then
        echo "within 1"
    else
        echo different
    fi
}

peer_time() {
    [ -e "$kept/oclgrind.time" ] || { echo - && return; }
    is_like_pocl oclgrind || printf 'no result after '
    cat "$kept/oclgrind.time"
}

printf 'program\tresult\treal\tunexplained\twarnings\tPoCL s\tchecker s\tOclgrind s\n'
for name in $(program_names | tr ' ' '\n' | grep -E "${1:-.}"); do
    kept=${KEPT:-${BUILD:-build}/bench/programs}/$name
    options=$(options_for "$name")
    mkdir -p "$kept" && rm -f "$kept/report.json"
    [ -e "$kept/pocl.time" ] || [ "${PEERS-}" = no ] || measure pocl env
    [ -e "$kept/oclgrind.time" ] || [ "${PEERS-}" = no ] || [ "$peer_limit" = 0 ] ||
        [ -n "$options" ] ||
        measure oclgrind prlimit --core=0 --cpu="$peer_limit" oclgrind --data-races --max-errors 10
    # shellcheck disable=SC2086
    measure checker "$clbook" check --json "$kept/report.json" $options --
    jq -r '.program.findings[] | "\(.kind) \(.code // .file | gsub("^\\s+|\\s+$"; ""))"' \
        "$kept/report.json" >"$scratch/findings"
    real=$(grep -cxFf bench/programs/faults.txt "$scratch/findings")
    unexplained=$(($(wc -l <"$scratch/findings") - real)) result=$(compare)
    printf '%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n' "$name" "$result" "$real" "$unexplained" \
        "$(jq '.program.warnings | length' "$kept/report.json")" "$(cat "$kept/pocl.time" 2>/dev/null || echo -)" \
        "$(cat "$kept/checker.time")" "$(peer_time)"
    case $result:$unexplained in
    same:0 | passes:0 | "within 1:0") ;;
    *) failures=$((failures + 1)) ;;
    esac
done
[ "$failures" -eq 0 ] || { echo "$failures to look into: see checker.log beside $kept." >&2 && false; }
