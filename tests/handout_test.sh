#!/bin/sh
# The hand-out and the hosted graders build and grade, and the manual's own exercise works.
set -u
. tests/handout/common.sh

title="A hand-out"
exits 0 "$clbook" handout "lab 1" --chapters 3.1,3.2
holds test -z "$(cd "lab 1" && find . -name solutions -o -name tests -o -name kernels -o -name .git \
    -o -name '*.patch' -o -name '4-pitch*' -o -name '04-*')"
holds test -z "$(grep -rlx ' */\* END TASK \*/' "lab 1")"
lacks "lab 1" "$(sed -n 's/^hint3=//p' "$home/grader/suites/$stride.ini")"
holds grep -q 'make check CH=3.1,3.2' "lab 1/.github/workflows/check.yml"
exits 2 "$clbook" handout "lab 1" --chapters 3
warm "lab 1"
student() { make -C "lab 1" "$@"; }
exits 2 student check
says "Fill in the TODOs"
answer "lab 1" "$add"
exits 0 student check CH=3 EX=1
exits 0 student submit NAME=ada
exits 2 student solution CH=3 EX=1
never_says get_global_id
exits 2 "lab 1/build/bin/clbook" solution 3.1 --yes
never_says get_global_id
exits 2 student test
says "not part of this hand-out"
for _ in 1 2 3; do exits 0 student hint CH=3 EX=2; done
says "ask your instructor"
never_says "make solution"
holds test "$(grep -c '^Hint 1$' "lab 1/book/chapters/03-vector-add.html")" = 2

title="A hand-out from a course file, with its hints"
printf '[assignment]\ntitle=Lab <2>\nexercises=3.2,10.3\nout-of=50\nseed=918273645\n[weights]\n3.2=4
[late]\ndeadline=2027-03-01 23:59\ntime-zone=UTC\n' >lab2.ini
exits 0 "$clbook" handout lab2 --course lab2.ini --keep-hints
exits 0 cat lab2/README.md
says "marked out of 50" "Monday 1 March 2027, 23:59 (UTC+00:00)" "make check" "make submit" \
    "| 10.3 | Blur with a halo | [10. " "| 10 | 40 |"
holds grep -qF '<title>Lab &lt;2&gt;</title>' lab2/book/index.html
holds grep -q 'Hint 3' lab2/book/search-index.js
holds test "$(cd lab2/book/chapters && echo *)" = "03-vector-add.html 10-local-memory.html"
lacks lab2 918273645

title="A hand-out with no pandoc"
exits 2 env PANDOC=no-pandoc "$clbook" handout lab3 --chapters 3
says "make setup WITH=docs"
holds test ! -e lab3

title="Gradescope"
printf '[assignment]\nexercises=3.1,3.2\nout-of=50\n[weights]\n3.1=4\n' >course.ini
exits 0 "$clbook" hosted gradescope --course course.ini
exits 0 unzip -q autograder.zip -d source
holds test -x source/run_autograder -a -x source/setup.sh
warm source/course
exits 0 make -C source/course all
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
exits 0 env -C source/course sh -e "$scratch/steps.sh"
says "3.7 Subtract two vectors" "10 of 10 points"
holds grep -q TODO source/course/exercises/03-vector-add/7-subtract/kernel.cl

[ "$failures" -eq 0 ]
