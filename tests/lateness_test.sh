#!/bin/sh
# Times, late penalties and overrides. Nothing here runs a student's code.
set -u
. tests/class/common.sh

set_up() {
    put "$kernel" plain/ada/kernel.cl
    put "$kernel" board/Lab_ada_attempt_2027-03-03-00-10-00_kernel.cl
    put "$kernel" moodle/Ada_1_assignsubmission_file/kernel.cl
}

# policy SETTING...
policy() { printf '%s\n' "[assignment]" "exercises = 3.1" "[late]" "time-zone = Europe/Oslo" "$@" >course.ini; }
due="deadline = 2027-03-01 23:59"
daily="percent-per-day = 10"

reads() {
    printf 'name\tsubmitted\nada\t%s\n' "$1" >times.tsv
    "$clbook" grade plain --course course.ini --roster times.tsv --dry-run >out 2>&1
    says "$2"
}

# costs SUBMISSIONS 'EXTENSION,SUBMITTED' TOTAL OPTION...: for ada, whose work earns 10.
costs() {
    decide "$1" "ada,3.1,10,$2\n" --course course.ini ${4:+--gradebook "$4"}
    result '' '.total // .status' "$3"
}

# worksheet STATUS TIME
worksheet() { printf 'ID,Name,Status,Mark,Most,Open,Sent,Marked\nPerson 1,Ada,"%s",,10,Yes,"%s",-\n' "$@" >sheet.csv; }

columns() { printf '%s\n' "$@" >marks/overrides.csv && decide_again; }

# Times, however they are written.
case_times() {
    policy "$due"
    while read -r time; do reads "$time" "submitted 2027-03-15 21:05"; done <<'END'
2027-03-15 21:05
2027-03-15T20:05:00.000Z
2027-03-15 15:05:00 -0500
2027-03-15 20:05 UTC
2027-03-15-21-05-00
2027/3/15 21:05
3/15/2027 9:05 PM
03/15/27 09:05 pm
15/03/2027 21:05:00
15-03-2027 21:05
15.3.27 21:05
15.3.2027 21.05
15-Mar-27 21:05
Mar 15, 2027 9:05 p.m.
March 15th, 2027 at 9:05pm
46461.878472
Monday, 15 March 2027, 9:05 PM
Montag, 15. März 2027, 21:05 Uhr
lunes, 15 de marzo de 2027, 21:05
segunda-feira, 15 mar. 2027, 21:05
lundi 15 mars 2027 à 21h05
maanantai, 15. maaliskuuta 2027, 21.05
понедельник, 15 марта 2027, 21:05
2027. március 15., hétfő, 21:05
2027年 03月 15日(月曜日) 21:05
2027年3月15日 星期一 下午9:05
2027년 3월 15일 월요일 오후 9:05
END
    reads "lunes, 15 de marzo de 2027, 12:05" "submitted 2027-03-15 12:05"
    reads "2027-03-15 at 12:05" "submitted 2027-03-15 12:05"
    reads "2027-03-15 11pm" "submitted 2027-03-15 23:00"
    reads "poniedziałek, 15 listopad 2027, 21:05" "submitted 2027-11-15 21:05"
    for time in 3/4/2027 "3/4/27 12:00" "15 listopad 2027"; do reads "$time" "can be read in only one way"; done
    for time in 2027-02-30 "2027-03-15 25:00" "2027-03-15 21:05 CST" "Tuesday, 15 March 2027" 15-Mar 5 soon \
        "March 8, 11pm" "3/15 11pm" "2027-03-15 noon" "2027-03-15 23:59 AoE" "2027-03-15 23:59 Pacific" "2027-03-15 9:00 est"; do
        reads "$time" "\"$time\" is not a time. Write it as"
    done
    for turn in $(seq 20); do
        second=$((1798761600 + turn * 1571777 % 31536000))
        reads "$(LC_ALL=C date -u -d @$second '+%A, %-d %B %Y, %-I:%M %p UTC')" \
            "submitted $(TZ=Europe/Oslo date -d @$second '+%F %R')"
    done
}

# Real times.
case_penalties() {
    policy "$due" "$daily" "grace-minutes = 15" "most-percent = 50"
    costs plain ",2027-03-02 00:14" 10
    costs plain ",2027-03-02 00:15" 9
    costs plain ",2027-03-03 00:00" 8
    costs plain ",2027-04-01" 5
    costs plain "2027-03-02 12:00,2027-03-03 00:00" 9
    costs plain "2027-02-01,2027-03-01 12:00" 10
    costs board , 8
}

# No known time is not on time.
case_unknown_time() {
    policy "$due" "$daily" "grace-minutes = 15" "most-percent = 50"
    costs plain , held
    holds grep -q "nothing says when it was handed in" marks/grades.csv
    costs plain ",2027-03-02" held
    costs plain waived 10
    policy "$daily"
    costs board , held
    policy "$due"
    costs plain , 10
}

# Canvas says only whether work is late.
case_canvas() {
    put "$kernel" late/ada_LATE_1_2_kernel.cl
    put "$kernel" prompt/ada_1_2_kernel.cl
    policy "$due" "$daily"
    costs prompt , 10
    costs late , held
    costs late 2027-02-01 held
    costs late 2027-03-08 held
    costs late "2027-03-08,2027-03-09 12:00" 9
    policy "$due" "$daily" "most-percent = 10"
    costs late , 9
    costs late 2027-02-01 9
    costs late 2027-03-08 held
}

# Moodle's times count, and not its old lateness.
case_moodle() {
    worksheet "Submitted for grading – 1 day 3 hours late" "Wednesday, 3 March 2027, 3:00 AM"
    policy "$daily"
    costs moodle , 8 sheet.csv
    policy "deadline = 2027-03-05" "$daily"
    costs moodle , 10 sheet.csv
    policy "$due" "$daily"
    costs moodle , 8 sheet.csv
    worksheet "Submitted for grading - 1 day 3 hours late" "one day"
    costs moodle , held sheet.csv
    worksheet "No submission" -
    costs moodle , held sheet.csv
    worksheet "Abgegeben - Verlängertes Abgabeende bis: Dienstag, 2. März 2027, 12:00" "Mittwoch, 3. März 2027, 03:00"
    costs moodle , 9 sheet.csv
    worksheet "Zur Bewertung abgegeben - 1 Tag 3 Stunden zu spät" "Mittwoch, 3. März 2027, 03:00"
    costs moodle , 8 sheet.csv
    policy "$daily"
    costs moodle , held sheet.csv
    worksheet "Zur Bewertung abgegeben" "Montag, 1. März 2027, 03:00"
    costs moodle , 10 sheet.csv
}

# A due date of the student's own counts, and the cut-off does not.
case_own_due_date() {
    policy "$due" "$daily"
    for case in "8 mars:10" "1 mars:7"; do
        printf 'Identifiant,Nom,Statut,Dès,Limite,Butoir,Note,Maximum,Modifiable,Remis,Noté\n' >sheet.csv
        printf 'Participant1,Ada,Remis,-,"%s 2027, 23:59","20 mars 2027, 23:59",,10,Oui,"4 mars 2027, 12:00",-\n' \
            "${case%:*}" >>sheet.csv
        costs moodle , "${case#*:}" sheet.csv
    done

    # New work does not inherit the old work's time.
    put "$kernel" moodle/Ada_1_assignsubmission_file/kernel.cl "second try"
    for _ in 1 2; do
        decide_again
        result Ada .status held
        says "has changed since its points were overridden"
    done
    sed -i 's/4 mars/5 mars/' sheet.csv
    decide_again
    result Ada .total 6
}

case_weights_and_scale() {
    printf '\357\273\277[assignment]\r\nexercises = 3.1,3.2\r\nout-of = 100\r\n[Weights]\r\n3.1 = 3\r\n[late]\r\n%s\r\n%s%%\r\n' \
        "$due" "$daily" >course.ini
    decide board 'ada,"3,1","7,5"\n' --course course.ini
    result ada '[.days_late, .total]' '[2,45]'
    echo 'ada,3.2,,2027-03-08' >>marks/overrides.csv
    decide_again
    says "a time holds for the whole assignment"
    sed -i '$s/^/# /' marks/overrides.csv
    decide_again
    says "No mark has changed"
    echo 'percent-a-day=5' >>course.ini
    decide_again
    says "late.percent-a-day is not a setting"
}

# Overrides that cannot be meant.
case_wrong_overrides() {
    while IFS='|' read -r row message; do
        decide plain "$row\n" --chapters 3.1
        says "overrides.csv:2: $message"
        holds test ! -e marks/grades.csv
    done <<'END'
ada,3.1,75|75 points is too many: exercise 3.1 is out of 10
ada,total,11,,,no extra credit|11 points is too many: the total is out of 10
ada,3.1,7,,,half,5|"5" is under no heading
nobody,3.1,1|there is no student "nobody"
END
    decide plain 'ada,3.1,12,,,Extra credit for speed\n' --chapters 3.1
    result ada .total 12
}

# Columns of the instructor's own.
case_own_columns() {
    decide plain '' --chapters 3.1
    columns "TA,Student,Points,Decided on,Notes" "Kim,ada,6,2027-03-01,ill"
    result ada .total 6
    says 'the column "TA" of overrides.csv is not read'
    columns "student,question,points" "ada,3.1,7"
    says '3.1 looks like an exercise'
    columns "student,pionts" "ada,7"
    says 'the column "pionts" would not be read. Call it "points"'
    columns "student,points,score" "ada,,7"
    says '"7" is under "score", which the grader does not read'
}

# Notes are for the instructor alone.
case_private_notes() {
    decide plain 'ada,3.1,6,,,SUSPECTED of copying\n' --chapters 3.1
    holds grep -q SUSPECTED marks/grades.csv
    lacks marks/students SUSPECTED
}

run_cases_apart
