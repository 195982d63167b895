#!/bin/sh
# Usage: run.sh BUILD SECONDS TARGET...
# Fuzzes each target in turn. What it learns stays in BUILD/fuzz/corpus for the next run.
set -u
build=$1 seconds=$2
shift 2
. tests/support/scratch.sh
# Without G_SLICE, an older GLib hides its small blocks from the sanitizer.
export FUZZ_FOLDER="$scratch" G_SLICE=always-malloc UBSAN_OPTIONS=print_stacktrace=1
status=0
for target in "$@"; do
    [ -d "tests/fuzz/inputs/$target" ] || { echo "There is no target $target." && exit 2; }
    corpus=$build/fuzz/corpus/$target log=$build/fuzz/$target.log
    mkdir -p "$corpus"
    if [ "$target" = replies ] && [ -z "$(ls "$corpus")" ]; then
        CLBOOK_WORKSPACE=$scratch "$build/tests/fuzz-record" all "$corpus" || exit
    fi
    if FUZZ_TARGET=$target "$build/fuzz/tests/fuzzer" -max_total_time="$seconds" -timeout=20 \
        -artifact_prefix="$build/fuzz/$target-" "$corpus" "tests/fuzz/inputs/$target" 2>"$log"; then
        sed -n "s/^#\([0-9]*\).*DONE *cov: \([0-9]*\).*/ok: $target (\1 inputs, \2 edges)/p" "$log"
    else
        grep -v '^#[0-9]' "$log" | tail -n 60
        echo "FAILED: $target. Once it is mended, keep that input in tests/fuzz/inputs/$target."
        status=1
    fi
done
exit "$status"
