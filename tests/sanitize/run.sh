#!/bin/sh
# Usage: run.sh BUILD COMMAND...
# Runs the command, and fails if a sanitizer spoke up, even in a program that a test expects to fail.
set -u
reports=$(realpath -m "$1/reports")
shift
rm -rf "$reports" && mkdir -p "$reports" || exit
options="log_path='$reports/report' allocator_may_return_null=1"
options="$options handle_segv=0"            # some tests need a driver to crash as it really would
options="$options protect_shadow_gap=0"     # NVIDIA's driver maps memory there
options="$options verify_asan_link_order=0" # some tests preload a library
options="$options intercept_tls_get_addr=0" # with it, GCC 12's search for leaks sometimes crashes
export ASAN_OPTIONS="$options ${ASAN_OPTIONS-}"
# GCC's UBSan writes no log beside AddressSanitizer, so it exits with a status that no test expects.
export UBSAN_OPTIONS="exitcode=86 print_stacktrace=1"
export LSAN_OPTIONS="suppressions='$PWD/tests/sanitize/leaks.txt':print_suppressions=0"
export G_SLICE=always-malloc CK_TIMEOUT_MULTIPLIER=4
"$@"
status=$?
if grep -rh '^SUMMARY\|fatal error' "$reports"; then
    echo "The sanitizers' reports are in $reports."
    exit 1
fi
exit "$status"
