#!/bin/sh
# Times `clbook grade` on generated classes, beside a serial loop that only compiles and runs each
# exercise of SAMPLE students once, on an empty kernel cache. Each of SIZES is one class.
set -eu
. tests/support/scratch.sh
sample=${SAMPLE:-10}
chapters=${CHAPTERS:-3,4}
clbook=${BUILD:-build}/bin/clbook
exercises=$(for chapter in $(echo "$chapters" | tr , ' '); do
    case $chapter in *.*) number=${chapter#*.}- ;; *) number= ;; esac
    (cd solutions && dirname "$(printf %02d "${chapter%.*}")"-*/"$number"*/exercise.ini)
done)

now() { date +%s.%N; }

# shellcheck disable=SC2086
bench/class/generate.sh "$scratch/sample" "$sample" $exercises
started=$(now)
for answer in "$scratch"/sample/*/exercises/*/*; do
    set -- bench/class/once.c
    [ ! -e "$answer/host.c" ] || set -- "$@" "$answer/host.c"
    ${CC:-cc} -w -Isolutions/support -o "$scratch/once" "$@" -lOpenCL -lm >/dev/null 2>&1 || continue
    POCL_CACHE_DIR=$(mktemp -d "$scratch/cache.XXXX") \
        timeout -s KILL 5 "$scratch/once" "$answer/kernel.cl" >/dev/null 2>&1 || true
done
loop=$(echo "$started $(now)" | awk -v sample="$sample" '{ print ($2 - $1) / sample }')

printf 'students\tseconds\tfor each\tloop for each\ttimes as fast\tcoordinator MB\tregrade seconds\n'
for size in ${SIZES:-30 300}; do
    # shellcheck disable=SC2086
    bench/class/generate.sh "$scratch/$size" "$size" $exercises
    set -- "$clbook" grade "$scratch/$size" --chapters "$chapters" --device cpu --out "$scratch/out$size"
    started=$(now)
    "$@" >/dev/null
    finished=$(now)
    # A regrade reads and reports on everyone, and starts no check that would count as its memory.
    /usr/bin/time -f '%M %e' -o "$scratch/again" "$@" >/dev/null 2>&1
    echo "$size $started $finished $loop $(cat "$scratch/again")" | awk '{ each = ($3 - $2) / $1
        printf "%d\t%.1f\t%.2f\t%.2f\t%.2f\t%.1f\t%.2f\n", $1, $3 - $2, each, $4, $4 / each, $5 / 1024, $6 }'
done
