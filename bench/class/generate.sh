#!/bin/sh
# Usage: generate.sh FOLDER STUDENTS EXERCISE...
# Makes a class from the tests' own answers, the same every time. Of the answers, 20% are one of the
# mistakes, 20% an unusual right one and the rest the solution. No two files have the same code.
set -eu
folder=$1 students=$2
shift 2
state=1
roll() {
    state=$(((state * 1103515245 + 12345) % 2147483648))
    rolled=$((state / 65536 % $1))
}

pick() {
    roll $#
    shift "$rolled"
    patch=$1
}

for student in $(seq "$students"); do
    for exercise in "$@"; do
        roll 5
        case $rolled in
        0) pick solutions/"$exercise"/mistakes/*.patch ;;
        1) pick solutions/"$exercise"/variations/*.patch ;;
        *) patch= ;;
        esac
        tests/prepare.sh "$exercise" "$folder/s$student/exercises" ${patch:+"$patch"}
        for file in "$folder/s$student/exercises/$exercise"/*; do
            echo "int own_$student(void) { return $student; }" >>"$file"
        done
    done
done
