#!/bin/sh
# `make lint` refuses an include that runs the wrong way, however its path is spelt.
set -u
. tests/support/expect.sh
rules=$PWD/mk
mkdir "$scratch/tree" && cd "$scratch/tree" || exit
mkdir -p checker/api grader/judge/runs solutions/01-first/1-task
touch grader/judge/grader.h solutions/01-first/shared.h

# includes STATUS FILE HEADER
includes() {
    echo "#include \"$3\"" >"$2"
    exits "$1" awk -f "$rules/layers.awk" "$rules/layers.txt" "$2"
}

case_downwards() {
    includes 0 grader/judge/new.c grader/judge/runs/outcome.h
    includes 0 checker/api/new.c common/text.h
    includes 0 solutions/01-first/1-task/suite.c grader/suite.h
    includes 0 solutions/01-first/1-task/suite.c ../shared.h
}

case_upwards() {
    includes 1 checker/api/new.c grader/suite.h
    says 'checker/api/new.c:1: checker/api/ may not include grader/suite.h'
    includes 1 checker/api/new.c ../../grader/judge/grader.h
    includes 1 grader/judge/runs/new.c ../grader.h
    includes 1 grader/judge/new.c solutions/01-first/shared.h
    includes 1 grader/judge/new.c tests/support/harness.h
}

case_past_the_public_header() {
    includes 1 solutions/01-first/1-task/suite.c grader/judge/grader.h
    includes 1 solutions/01-first/1-task/suite.c common/schema.h
}

run_cases
