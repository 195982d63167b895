#!/bin/sh
# The hand-out and the hosted grader of some chapters, of single exercises and of a seeded set.
#
# SETS="14 3.1,9" names others, and SET_SEED=2 draws another set. FULL=1 takes every chapter, builds
# each from nothing, grades every solution and runs every example. Without it the grader's tools,
# which are the same in each, are built once, and only some examples are run. A whole chapter then
# has its hosted grader built, and any other set has its solutions graded.
set -u
. tests/handout/common.sh
# shellcheck source=tests/handout/pages.sh
. "$home/tests/handout/pages.sh"
export DEVICE=cpu

all_exercises() {
    printf '%s\n' "$home"/solutions/*/*/exercise.ini | sed -E 's|.*/0?([0-9]+)-[^/]*/([0-9]+)-[^/]*/[^/]*$|\1.\2|'
}

# The generator is written out, since each awk has its own rand().
seeded_set() {
    all_exercises | awk -v state="${SET_SEED:-1}" '{ id[NR] = $0 } END {
        for (i = 1; i <= 3; i++) {
            state = (state * 16807 + 12345) % 2147483647
            printf "%s%s", id[state % NR + 1], i % 3 ? "," : "\n"
        } }'
}

quiet() { exits 0 "$@" && holds test ! -s "$scratch/out"; }

tool_sources() {
    (cd "$1" && find Makefile common checker grader mk scripts -type f ! -path 'grader/sealed/*' \
        ! -name help.txt -exec cksum {} + | sort)
}

# start COPY: gives it the tools of the last copy of that name, if their sources are the same.
start() {
    [ -z "${FULL-}" ] || return 0
    tool_sources "$1" >"$scratch/sources"
    if cmp -s "$scratch/sources" "$1.sources"; then
        backdate "$1"
        mv "$1.build" "$1/build"
    else
        warm "$1"
    fi
    mv "$scratch/sources" "$1.sources"
    (cd "$1" && rm -rf build/suites build/examples build/obj/solutions build/obj/stacker)
}

finish() { rm -rf "$1.build" && mv "$1/build" "$1.build" && rm -r "$1"; }

# What a lesson tells its reader to run, less what was sized for a GPU or needs a solution.
commands_in() {
    awk 'sub(/^(\$ )?make example /, "") { last = ++count; command[last] = $0 }
         /^\*Recorded on.*NVIDIA/ { delete command[last] }
         /^<!-- end/ { last = 0 }
         END { for (i = 1; i <= count; i++) if (i in command) print command[i] }' "$1" | grep -v solutions/
}

chosen_examples() {
    for lesson in chapters/*.md; do
        # The first, and those that may reach outside their folder.
        commands_in "$lesson" | awk -v full="${FULL-}" 'full || NR == 1 || /\.\/|clbook/'
    done
    [ -z "${FULL-}" ] ||
        printf '%s\n' chapters/examples/*/*.c | sed -E 's|.*/0?([0-9]+)-[^/]*/(.*)\.c|CH=\1 RUN=\2|'
}

# An example may fail on purpose, so it must fail only if it does so in the course too.
run_examples() {
    chosen_examples | awk '!seen[$0]++' >"$scratch/examples"
    rm build/bin/clbook # a student may run an example before any check
    while read -r example; do
        # It is for empty_promises to see that the lesson says when such a file is absent.
        needed=$(echo "$example" | grep -oE 'exercises/[^ ]+') && [ ! -e "$needed" ] && continue
        sh -c "timeout 60 make example $example" >"$scratch/out" 2>&1 </dev/null && continue
        ! PATH=$build/bin:$PATH BUILD=$scratch/course sh -c "timeout 60 make -C \"\$0\" example $example" \
            "$home" >/dev/null 2>&1 </dev/null || complain "make example $example works only in the course"
    done <"$scratch/examples"
}

check_hints_and_readme() {
    for manifest in solutions/*/*/exercise.ini; do
        holds grep -qF "| $(sed -n 's/^title=//p' "$manifest") | [" README.md
        # Its longest run of plain words, which no markup divides.
        sed -n 's/^hint3=//p' "$home/$manifest" | grep -oE '[a-z]+( [a-z]+)+' |
            awk 'length > length(best) { best = $0 } END { if (length(best) > 24) print best }'
    done >"$scratch/hints"
    exits 1 grep -rlF -f "$scratch/hints" -e 'Hint 3' README.md book chapters solutions
}

try_handout() {
    exits 0 "$clbook" handout "a lab" --chapters "$1"
    start "a lab"
    cd "a lab" || return
    # A skeleton is "to do" only once its suite has been built and loaded.
    exits 2 make check CH=all
    holds test "$(grep -c ' to do .* points$' "$scratch/out")" = "$(find solutions -name exercise.ini | wc -l)"
    exits 0 make examples
    quiet dead_links
    quiet empty_promises
    check_hints_and_readme
    case ${FULL:+.}$1 in *.*)
        for folder in exercises/[0-9]*/*; do answer . "${folder#exercises/}"; done
        exits 0 make check CH=all
    esac
    run_examples
    cd .. && finish "a lab"
}

try_hosted() {
    rm -rf autograder.zip source
    exits 0 "$clbook" hosted gradescope --chapters "$1"
    unzip -q autograder.zip -d source && mv source/course hosted
    start hosted
    exits 0 make -C hosted all
    exits 1 hosted/build/bin/clbook check all --from "$scratch/skeletons"
    never_says skipped
    finish hosted
}

case_sets() {
    "$clbook" skeletons skeletons
    # These need most from outside their own folders.
    usual="3 5 7 9 14 10.3"
    [ -z "${FULL-}" ] || usual="$(all_exercises | cut -d . -f 1 | uniq) 5.2 10.3 14.1 15.1"
    for set in ${SETS:-$usual $(seeded_set)}; do
        title="The hand-out of $set"
        try_handout "$set"
        title="The hosted grader of $set"
        case ${FULL:-$set} in *.*) ;; *) try_hosted "$set" ;; esac
    done
}

case_leaks() {
    title="The hand-out of the whole course"
    exits 0 "$clbook" handout whole --chapters all
    cd whole && quiet leaked_solutions
}

run_cases
