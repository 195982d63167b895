#!/bin/sh
# Runs kernels/matmul in the simulator, which sees the races and overruns that right answers hide.
set -eu
unset DEVICE
CK_RUN_CASE=edges CK_FORK=no exec "$BUILD/bin/clbook" check -- "$BUILD/tests/matmul_test"
