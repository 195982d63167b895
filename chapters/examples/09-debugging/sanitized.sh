#!/bin/sh
# sanitized.sh NAME [ARGUMENT...]: builds an example with the sanitizers, and runs it.
# With CHECK=1 in the environment, it runs under clbook check.
set -eu
program=$(mktemp)
trap 'rm -f "$program"' EXIT
"${CC:-cc}" -g -fsanitize=address,undefined -D_GNU_SOURCE -I.. -I../../../solutions/support \
    "$1.c" -lOpenCL -o "$program"
shift
ASAN_OPTIONS=detect_leaks=0:strip_path_prefix=$PWD/ ${CHECK:+clbook check --} "$program" "$@"
