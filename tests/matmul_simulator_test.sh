#!/bin/sh
# Runs kernels/matmul under Oclgrind, which sees the races and overruns that right answers hide.
set -eu
if ! command -v oclgrind >/dev/null; then
    echo "Not tested: it needs Oclgrind."
    exit 77
fi
. tests/support/scratch.sh
log=$scratch/log

DEVICE=simulator CK_RUN_CASE=edges CK_FORK=no oclgrind --data-races --uniform-writes --log "$log" \
    --build-options '-cl-opt-disable -DINLINE=static' "$BUILD/tests/matmul_test"
# Oclgrind exits with 0 whatever it finds.
if [ -s "$log" ]; then
    head -40 "$log"
    exit 1
fi
