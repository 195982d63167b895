#!/bin/sh
# Usage: grade.sh SUBMISSION gradescope.json|autolab.txt
# Grades one student, and prints that report. All else goes to standard error.
here=$(cd "$(dirname "$0")" && pwd)
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
report=$2
set -- "$here/course/build/bin/clbook" grade "$1" --student student --course "$here/course.ini" \
    --out "$out"
# If time runs out, the report says which exercises were not reached.
timeout "${GRADING_SECONDS:-540}" "$@" >&2
[ -e "$out/$report" ] || "$@" --merge "$out" >&2
cat "$out/$report"
