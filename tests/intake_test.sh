#!/bin/sh
# Submissions, rosters and gradebooks as they really come. Nothing here runs a student's code.
set -u
. tests/class/common.sh
survey() { exits 0 "$clbook" grade --dry-run "$@"; }

title="Canvas"
put "$kernel" canvas/doejane_1234_900_kernel-1.cl
put "$host" canvas/doejane_1234_901_Host.C
put "$home/solutions/$stride/kernel.cl" "canvas/doejane_1234_902_kernel (2).cl.txt"
put "$kernel" canvas/王伟_LATE_77_903_kernel.cl one
put "$kernel" canvas/王伟_LATE_77_904_kernel-1.cl two
put "$kernel" canvas/roeray_88_905_mine.cl
echo 'kernel void unknown(void) {}' >canvas/poepat_99_906_kernel.cl
echo hello >canvas/moemo_55_text.html
answer inner/lab "$add"
put "$kernel" "inner/__MACOSX/lab/exercises/$add/._kernel.cl" fork
put "$kernel" "inner/lab/exercises/$add/old/kernel.cl" old
put "$kernel" "inner/lab/solutions/$add/kernel.cl" course
mkdir outer && tar -czf outer/work.tar.gz -C inner . && pack outer canvas/o_neil_66_907_lab-1.zip
cp -r canvas unzipped && pack canvas canvas.zip
survey canvas.zip --chapters 3.1,3.2
says "doejane_1234 3.1 found kernel-1.cl, Host.C 3.2 found kernel (2).cl.txt" \
    "王伟_77 (late) 3.1 ambiguous kernel.cl could be" "unexpected name mine.cl" \
    "poepat_99 3.1 ambiguous nothing tells which exercise" "moemo_55 3.1 missing" \
    "o_neil_66 3.1 found lab-1.zip/work.tar.gz/lab/exercises/$add/kernel.cl," \
    "Students: 6. Waiting for your decision: 2."
mkdir wrapped && mv unzipped wrapped/submissions
LC_ALL=C survey wrapped --chapters 3.1,3.2
says "王伟_77 (late)" "Students: 6. Waiting for your decision: 2."

title="Moodle"
put "$kernel" "moodle/Zoë Öst_31_assignsubmission_file_/Exercise 3.1/KERNEL.CL"
put "$kernel" "moodle/Al Bo_32_assignsubmission_file/1-add/kernel.cl"
put "$kernel" "moodle/Al Bo_33_assignsubmission_file_3.2-kernel.cl"
put "$kernel" "moodle/Al Bo_33_assignsubmission_file_/02-hello/1-add/kernel.cl"
pack moodle moodle.zip
survey moodle.zip --chapters 3.1,3.2
says "Zoë Öst_31 3.1 found Exercise 3.1/KERNEL.CL; host.c is missing 3.2 missing" \
    "Al Bo_32 3.1 found 1-add/kernel.cl" "Al Bo_33 3.1 missing" "3.2 found 3.2-kernel.cl"

title="Blackboard"
put "$kernel" board/Lab_1_a_ng_attempt_2027-03-01-10-00-00_kernel.cl first
put "$host" board/Lab_1_a_ng_attempt_2027-03-01-10-00-00_host.c
put "$kernel" board/Lab_1_a_ng_attempt_2027-03-03-00-10-00_kernel-2.cl second
put "$kernel" board/Lab_1_b_ng_attempt_2027-03-01-23-59-30_kernel.cl
echo receipt >board/Lab_1_b_ng_attempt_2027-03-01-23-59-30.txt
survey board --chapters 3.1
says "a_ng 3.1 found kernel-2.cl; host.c is missing" "newest was graded" "b_ng 3.1 found"

title="Names that programs have changed"
put "$kernel" "renamed/ada/exercises/$add/kernel.cl.rtf"
put "$kernel" kernel.cl && tar -czf "renamed/doejane_1234_900_jane.tar (1).gz" kernel.cl
survey renamed --chapters 3.1
says "unexpected name exercises/$add/kernel.cl.rtf" "3.1 found jane.tar (1).gz/kernel.cl"

title="Links, escapes and excesses"
mkdir -p "odd/linker/exercises/$add" deep
ln -s "$kernel" "odd/linker/exercises/$add/kernel.cl"
cp -a odd/linker zipped && pack zipped odd/ziplinker.zip
ln -s "$home" odd/whole-link
put "$kernel" "odd/copier/solutions/$add/kernel.cl"
put "$kernel" deep/kernel.cl
tar -cPf odd/climber.tar -C deep --transform 's|^|../../|' kernel.cl
for _ in 1 2 3 4; do pack deep level.zip && mkdir deep && mv level.zip deep; done
mv deep/level.zip odd/nester.zip
truncate -s 300G huge && tar -cSzf odd/bomber.tar.gz huge
mkdir odd/large && truncate -s 2M odd/large/kernel.cl
head -c 300 canvas.zip >odd/broken.zip
put "$kernel" kernel.cl && zip -q -P secret odd/locked.zip kernel.cl
survey odd --chapters 3.1
says "linker 3.1 refused exercises/$add/kernel.cl was refused: it is a link" "ziplinker 3.1 refused" \
    "whole-link 3.1 refused" "its path leaves the folder" "nested at most 3 deep" \
    "unpacks to more than 256 MB" "at most 1 MB" "broken 3.1 refused" "locked 3.1 refused" \
    "may be the course's own solution" "Students: 10. Waiting for your decision: 10."
head -c 900 moodle.zip >cut.zip
exits 2 "$clbook" grade cut.zip --chapters 3.1 --dry-run
says "cannot read cut.zip"

title="Rosters, however they were saved"
for student in lab1-ada grace =cmd; do put "$kernel" "repos/$student/kernel.cl"; done
printf 'Name,Username\nAda L,ada\n"Hopper, G",GRACE\nAlan T,alan\n' >plain.csv
printf '\357\273\277Spring class;\r\n;\r\n NAME ;user name\r\nAda L; ada\r\n;\r\nHopper, G;GRACE\r\nAlan T;alan' >excel.csv
for roster in plain.csv excel.csv; do
    survey repos --chapters 3.1 --roster $roster
    says "alan: no submission" "Students: 4." "no single row of $roster fits"
done
printf 'Name\nZo\353\n' >latin.csv
exits 2 "$clbook" grade repos --chapters 3.1 --dry-run --roster latin.csv
says 'Save it again as "CSV UTF-8"'

# Marks come from overrides, and --merge grades nothing.
# decide SUBMISSIONS ROWS OPTION...
decide() {
    submissions=$1
    rm -rf marks && mkdir marks && echo 7 >marks/seed
    printf 'Student,Exercise,Points,Extension,Note\n%b' "$2" >marks/overrides.csv
    shift 2
    "$clbook" grade "$submissions" --out marks --merge marks "$@" >out 2>&1
}

title="Weights, lateness and extensions"
printf '\357\273\277[assignment]\r\ntitle = Lab 1\r\nexercises = 3.1,3.2\r\nout-of = 100\r\n[Weights]\r\n3.1 = 3\r\n' >course.ini
printf '[late]\ndeadline=2027-03-01 23:59\ntime-zone=UTC\npercent-per-day=10%%\nmost-percent=50\n' >>course.ini
decide board 'a_ng,3.1,8\nb_ng,"3,1","7,5"\n' --course course.ini
is marks/students/a_ng/result.json '[.days_late, .total]' '[2,48]'
is marks/students/b_ng/result.json '[.days_late, .total]' '[0,56.25]'
echo 'a_ng,,,2.3.2027 11:00 PM' >>marks/overrides.csv
exits 0 "$clbook" grade --out marks --merge marks
is marks/students/a_ng/result.json '[.days_late, .total]' '[1,54]'
cp marks/overrides.csv kept.csv
echo 'b_ng,,,3/4/2027' >>marks/overrides.csv
exits 2 "$clbook" grade --out marks --merge marks
says '"3/4/2027" is not a time' 2027-03-01
cp kept.csv marks/overrides.csv
echo 'nobody,3.1,1' >>marks/overrides.csv
exits 2 "$clbook" grade --out marks --merge marks
says 'overrides.csv:5: there is no student "nobody"'
echo 'percent-a-day=5' >>course.ini
exits 2 "$clbook" grade board --dry-run --course course.ini
says "late.percent-a-day is not a setting"

title="Course files, however they were saved"
lab() {
    printf '; Lab tv\303\245\n[Assignment]\nTitle = “Lab #2” # spring\nexercises\302\240= 3.1\n'
    printf 'out_of = 1.5E+03   # as in Canvas\n[late]\ndeadline = 2027-03-02 １２:00\npercent-per-day = 10'
}
for saving in cat "tr \\n \\r" "iconv -t UTF-16" "sed 1s/Lab/\\xe5/"; do
    lab | $saving >course.ini
    decide board 'a_ng,3.1,8\nb_ng,3.1,５\n' --course course.ini
    says 'overrides.csv:3: "５" is not a number'
    decide board 'a_ng,3.1,8\n' --course course.ini
    is marks/students/a_ng/result.json '[.assignment, .days_late, .total]' '["Lab #2",1,1080]'
done
for case in 'title=caf\351:title is not in UTF-8' 'out-of=1,500:Write a number such as'; do
    printf '[assignment]\n%b\n' "${case%:*}" >course.ini
    exits 2 "$clbook" grade board --dry-run --chapters 3.1 --course course.ini
    says "${case#*:}"
done
decide board 'a_ng,3.1,7,,half,5\n' --chapters 3.1
says 'overrides.csv:2: "5" is under no heading'

title="Canvas's gradebook"
book() {
    printf '\357\273\277Student;ID;SIS Login ID;Section;Quiz (5);Lab 1 (6);Final Score\r\n;;;;;Manual Posting;\r\n'
    printf '    Points Possible;;;;5,00;20,00;(read only)\r\n"Doe; Jane";1234;jd;A; 4 ;%s;80\r\n' "$1"
    printf 'Wang;77;ww;A;"1";3,00;\r\n\r\nRoe;88;rr;A;;EX;\r\nDoe, Jane;4321;jd2;B;;9;\r\n"O""Neil";66;on;A%s' "$2"
}
book '' '' >canvas.csv
decide canvas.zip 'jd,3.1,7.25\n88,total,5\non,3.1,10\n' --chapters 3.1 --gradebook canvas.csv --column 'lab 1'
book 14,5 ';;20' >wanted.csv
holds cmp marks/gradebook.csv wanted.csv
has_line marks/grades.csv '"Doe, Jane_4321","Doe, Jane",0,10,missing,0,0,0,no submission,'
is marks/students/王伟_77/result.json '[.status, .total]' '["held",null]'
exits 2 "$clbook" grade canvas.zip --dry-run --chapters 3.1 --gradebook canvas.csv
says '--column. It has "Quiz (5)", "Lab 1 (6)".'

title="Moodle's worksheet"
sheet() {
    printf 'Identifier,"Full name",Status,Grade,"Maximum Grade","Feedback comments"\n'
    printf '"Participant 31","Zoë Öst","Submitted for grading - 1 day 3 hours late",%s,50.00,"two\nlines"\n' "$1"
    printf '"Participant 33","Al Bo",Submitted,%s,50.00,\n"Participant 32","Al Bo",Submitted,1.00,50.00,\n' "$2"
}
sheet '' '' >moodle.csv
printf '[late]\npercent-per-day=10\n' >late.ini
decide moodle.zip '31,3.1,10\n33,total,4\n' --chapters 3.1 --course late.ini --gradebook moodle.csv
sheet 40 20 >wanted.csv
holds cmp marks/gradebook.csv wanted.csv
sed -i 's/ - 1 day/ – 1\xc2\xa0day/' moodle.csv
decide moodle.zip '31,3.1,10\n' --chapters 3.1 --course late.ini --gradebook moodle.csv
is marks/students/Zo*/result.json .days_late 2
sed -i '2s/50.00/#REF!/' moodle.csv
exits 2 "$clbook" grade moodle.zip --dry-run --chapters 3.1 --gradebook moodle.csv
says 'moodle.csv:2: "#REF!" is not a number of points possible'
sed -i 's/#REF!//' moodle.csv
survey moodle.zip --chapters 3.1 --gradebook moodle.csv
says 'gives no points possible for line 2, so its mark is out of 10'

title="Names stay text, and edits are kept"
put "$kernel" 'repos/<b>#TODO;@x/kernel.cl'
decide repos 'grace,3.1,1,,=1+1\n' --chapters 3.1
holds grep -q "^'=cmd,'=cmd," marks/grades.csv
holds grep -qF "\"<b>#TODO;'@x\"" marks/grades.csv
lacks marks/index.html '<b>#'
holds grep -qF '<b>\#TODO' marks/results.tap
holds xmllint --noout marks/junit.xml
echo mine >>marks/grades.csv
exits 2 "$clbook" grade --out marks --merge marks
holds grep -qx mine marks/edited-*-grades.csv
mkdir theirs && echo mine >theirs/grades.csv
exits 2 "$clbook" grade repos --chapters 3.1 --out theirs
has_line theirs/grades.csv mine

title="What make submit packs is what is graded"
"$clbook" skeletons "$CLBOOK_WORKSPACE/exercises"
exits 2 "$clbook" submit
put "$kernel" "$CLBOOK_WORKSPACE/exercises/$add/kernel.cl"
exits 0 "$clbook" submit 3 --name "Ada L"
says "host.c is not started"
survey "$CLBOOK_WORKSPACE/hand-in" --chapters 3.1
says "Ada L 3.1 found Ada L.tar.gz/exercises/$add/kernel.cl; host.c is missing"

[ "$failures" -eq 0 ]
