#!/bin/sh
# A suite that does not build, or a bad manifest, affects only its own exercise.
set -u
. tests/handout/common.sh

mkdir "my course" && cd "my course" || exit 2
(cd "$home" && cp -R Makefile mk scripts grader solutions stacker kernels "$OLDPWD")
"$clbook" skeletons exercises
warm .
suites=grader/suites
echo '#error This suite is broken' | tee -a $suites/01-install/1-list-devices.c \
    $suites/05-video-stacking/1-decode.c >>$suites/03-vector-add/4-pitch.c
sed -i '/^read=/d' $suites/01-install/2-pick-device.ini
echo 'not a setting' >$suites/04-matmul/1-naive.ini
built() { (cd build/suites && echo */*.so); }
statuses() { is report.json '[.exercises[].status] | join(" ")' "$1"; }

title="an exercise builds no other's suite"
answer . "$add"
exits 0 make check CH=3 EX=1
never_says broken
for goal in hint run profile; do exits 0 make $goal CH=3 EX=1; done
exits 2 make debug CH=3 EX=2
says "TODO"
holds test "$(built)" = "$add.so $stride.so"

title="a bare check reports what is broken, and goes on"
exits 2 make check
says "suite for 1.1 does not build" "This suite is broken" "2-pick-device.ini: [exercise] has no read" \
    "Fill in the TODOs in exercises/01-install/3-name-errors"
holds test "$(built)" = "01-install/3-name-errors.so $add.so $stride.so"

title="the others are graded, and a broken one is an error and no failure"
exits 2 build/bin/clbook check 3.4 4.1 5.1 3.1 3.5 --json report.json
case " ${LACKING-} " in
*" oclgrind "*) statuses "error error error incomplete todo" ;;
*) statuses "error error error pass todo" ;;
esac
exits 0 make progress
says "4.1 is broken" "1 of 64 exercises passed"
exits 2 make hint CH=1 EX=2
says "has no read"
exits 0 make hint CH=4
says "4.2"

title="class grading"
answer class/ada "$add" && answer class/ada 03-vector-add/4-pitch
exits 2 make grade SUBMISSIONS=class CH=3.1,3.4
holds grep -rq "suite for 3.4 does not build" marks
exits 2 make grade SUBMISSIONS=class CH=1 OUT=other
says "has no read"

title="a suite is built again after an edit, and its older build is never used"
echo '#error This header is broken' >>$suites/03-vector-add/addition.h
exits 2 make check CH=3 EX=1
says "This header is broken"
exits 2 build/bin/clbook check 3.1
cp "$home/$suites/03-vector-add/addition.h" $suites/03-vector-add
exits 0 make check CH=3 EX=1

[ "$failures" -eq 0 ]
