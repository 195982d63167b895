#!/bin/sh
# What profiling costs. Usage: run.sh CLBOOK LAUNCHES [ROUNDS]
# Plain and profiled runs take turns, and the best of each is shown: microseconds for a launch and
# its wait, and milliseconds for the whole command, which includes writing the profile.
set -eu
clbook=$1 launches=$2 rounds=${3:-7}
. tests/support/scratch.sh

timed() {
    start=$(date +%s%N)
    each=$("$@" 2>"$scratch/errors") || { cat "$scratch/errors" >&2 && exit 1; }
    echo "$each $(($(date +%s%N) - start))"
}

compare() {
    for _ in $(seq "$rounds"); do
        echo "$(timed "$launches" 1000 "$2")" \
            "$(timed "$clbook" profile -o "$scratch/out" -- "$launches" 1000 "$2")"
    done | awk -v kernel="$1" '
        { for (i = 1; i <= 4; i++) if (NR == 1 || $i < best[i]) best[i] = $i }
        END { printf "%s\t%.1f\t%.1f\t%+.1f%%\t%.0f\t%.0f\t%+.1f%%\n", kernel,
                  best[1], best[3], 100 * (best[3] / best[1] - 1),
                  best[2] / 1e6, best[4] / 1e6, 100 * (best[4] / best[2] - 1) }'
}

turns=$(for _ in 1 2 3; do "$launches" 10 2000000; done | sort -n |
    awk 'NR == 1 { printf "%d", 2000000 * 1000 / $1 }')
printf 'kernel\tplain us\tprofiled us\tadded\tplain ms\tprofiled ms\tadded\n'
compare '1 ms' "$turns"
compare empty 0
