#!/bin/sh
# The hand-out and the hosted graders build and grade, and the manual's own exercise works.
set -u
. tests/class/common.sh
unset BUILD

# Starts a copy of the course from this one's objects, so that only what differs is compiled.
warm() {
    find "$1" -type f -exec touch -d 2000-01-01 {} +
    [ -z "${SANITIZED-}" ] || return 0 # the copy would not link such objects
    mkdir "$1/build" && cp -a "$build/obj" "$build/toolchain" "$1/build"
}

title="A hand-out"
exits 0 "$clbook" handout "lab 1" --chapters 3.1,3.2
holds test -z "$(cd "lab 1" && find . -name solutions -o -name tests -o -name kernels -o -name .git \
    -o -name '*.patch' -o -name '4-pitch*' -o -name '04-*')"
holds test -z "$(grep -rlx ' */\* END TASK \*/' "lab 1")"
lacks "lab 1" "$(sed -n 's/^hint3=//p' "$home/grader/suites/$stride.ini")"
holds grep -q 'make check CH=3.1,3.2' "lab 1/.github/workflows/check.yml"
exits 2 "$clbook" handout "lab 1" --chapters 3
warm "lab 1"
student() { env -u CLBOOK_WORKSPACE make -C "lab 1" NO_INSTALL=1 "$@"; }
exits 2 student check
says "Fill in the TODOs"
answer "lab 1" "$add"
exits 0 student check CH=3 EX=1
exits 0 student submit NAME=ada
exits 2 student solution CH=3 EX=1
never_says get_global_id

title="Gradescope"
printf '[assignment]\nexercises=3.1,3.2\nout-of=50\n[weights]\n3.1=4\n' >course.ini
exits 0 "$clbook" hosted gradescope --course course.ini
exits 0 unzip -q autograder.zip -d source
holds test -x source/run_autograder -a -x source/setup.sh
warm source/course
exits 0 make -C source/course all NO_INSTALL=1
cp -r "lab 1/hand-in" submission
case " ${LACKING-} " in *" oclgrind "*) exit $((failures > 0)) ;; esac
source/grade.sh submission gradescope.json >results.json 2>out
is results.json '[.tests[] | [.number, .score, .max_score, .status]]' \
    '[["3.1",40,40,"passed"],["3.2",0,10,"failed"]]'
GRADING_SECONDS=0.01 source/grade.sh submission gradescope.json >results.json 2>out
is results.json '[.score, .tests, (.output | contains("not graded yet"))]' '[null,null,true]'

title="Autolab"
exits 0 "$clbook" hosted autolab --chapters 3.2 --out tango
answer work "$stride" && tar -czf tango/handin.tar.gz -C work exercises
mkdir -p tango/grading/course && cp -a source/course/build tango/grading/course
exits 0 make -s -C tango -f autograde-Makefile
holds test "$(tail -n 1 out)" = '{"scores": {"3.2": 10.0}}'

title="The manual's own exercise"
# shellcheck disable=SC2016
sed -n '/^## Your own exercise/,/^## /p' "$home/docs/instructors.md" |
    sed -n '/^```sh/,/^```$/{/^```/!p}' >steps.sh
exits 0 env -u CLBOOK_WORKSPACE -C source/course NO_INSTALL=1 sh -e "$scratch/steps.sh"
says "3.7 Subtract two vectors" "10 of 10 points"
holds grep -q TODO source/course/exercises/03-vector-add/7-subtract/kernel.cl

[ "$failures" -eq 0 ]
