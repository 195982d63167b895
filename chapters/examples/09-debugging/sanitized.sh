#!/bin/sh
# sanitized.sh NAME [ARGUMENT...]: builds an example with the sanitizers, and runs it.
# UNDER may hold a command to run it with, such as "clbook check --".
set -eu
program=$(mktemp)
trap 'rm -f "$program"' EXIT
"${CC:-cc}" -g -fsanitize=address,undefined -D_GNU_SOURCE -I.. -I../../../solutions/support \
    "$1.c" -lOpenCL -o "$program"
shift
# shellcheck disable=SC2086 # It is several words.
ASAN_OPTIONS=detect_leaks=0:strip_path_prefix=$PWD/ ${UNDER-} "$program" "$@"
