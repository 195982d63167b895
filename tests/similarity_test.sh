#!/bin/sh
# --similarity finds groups and the public solution. Nothing here runs a student's code.
set -u
. tests/class/common.sh
command -v sim_c >/dev/null || { echo "Not tested: there is no sim_c." && exit 77; }

# code SEED: a host of forty statements that no other seed shares for long.
code() {
    awk -v seed="$1" 'BEGIN { srand(seed); split("+ - * / % < > & | ^", signs)
        print "int own(int a, int b)\n{"
        for (line = 0; line < 40; line++) {
            printf "    a = b"
            for (term = 0; term < 6; term++) printf " %s a", signs[1 + int(rand() * 10)]
            print ";"
        }
        print "}" }'
}
column() { awk -F, -v name="^$1" -v column="$2" '$1 ~ name { print $column }' marks/similarity.csv; }
all_say() { [ "$(column "$1" "$2" | sort | uniq -c | xargs)" = "$3" ] || complain "column $2 for $1 is not: $3"; }

"$clbook" skeletons blank
for number in $(seq 50); do
    code 1 | sed "s/\ba\b/name$number/g" | put - "class/same$number/host.c" "by $number"
    # Each has a line of its own in another place, so its passages lead to different students.
    code 2 | sed "$((2 + number % 38))a\\    b++; b--; a = $number;" | put - "class/near$number/host.c"
    echo "int own(void) { return 1; }" | put - "class/short$number/host.c"
done
for number in 1 2 3; do
    code $((10 + number)) | put - "class/honest$number/host.c"
    sed "s/error/own$number/g" "blank/$add/host.c" | put - "class/idle$number/host.c"
done
answer class/public "$add"
sed 's/error/status/g; s/queue/line/g' "$host" | put - class/renamed/host.c
decide class '' --chapters 3.1 --similarity

title="Each member of a group is listed, with one number for the group"
says "Groups with much the same code: 4, of 152 submissions in all."
for group in same near short; do
    all_say $group 5 "50 50"
    holds test "$(column $group 4 | sort -u | wc -l)" -eq 1
done
all_say same 3 "50 100"

title="Neither the skeleton nor one's own work is a likeness"
lacks marks/similarity.csv idle
lacks marks/similarity.csv honest

title="The public solution"
says "Submissions with a public solution: 2."
all_say public 6 "1 3.1"
all_say renamed 6 "1 3.1 (host.c)"

[ "$failures" -eq 0 ]
