# shellcheck shell=sh disable=SC2034
# What the tests of the instructor's commands share. They run in $scratch.
case " ${LACKING-} " in
*" class "*) echo "Not tested: libarchive, libcsv or ICU is missing." && exit 77 ;;
esac
. tests/support/expect.sh
home=$PWD
build=$(cd "${BUILD:-build}" && pwd)
clbook=$build/bin/clbook
export CLBOOK_WORKSPACE="$scratch/workspace"
unset CLBOOK_SANDBOX
mkdir "$CLBOOK_WORKSPACE"
cd "$scratch" || exit 2

# Each case starts with only what the script's own set_up makes, and the hidden files.
set_up() { :; }
run_cases_apart() {
    for chosen_case in ${chosen_case:-$cases}; do
        rm -rf "${scratch:?}"/*
        mkdir "$CLBOOK_WORKSPACE" && : >out
        set_up
        run_cases
    done
}

add=03-vector-add/1-add
stride=03-vector-add/2-grid-stride
kernel=$home/solutions/$add/kernel.cl
host=$home/solutions/$add/host.c

# put SOURCE TARGET [COMMENT]: copies a file. A comment makes it differ from other copies.
put() {
    mkdir -p "$(dirname "$2")"
    { cat "$1" && { [ $# -lt 3 ] || echo "/* $3 */"; }; } >"$2"
}

# answer FOLDER EXERCISE [MISTAKE]
answer() {
    "$home/tests/prepare.sh" "$2" "$1/exercises" ${3:+"$home/solutions/$2/mistakes/$3.patch"}
}

# pack FOLDER ZIP: zips what the folder holds, links as links, and removes it.
pack() { (cd "$1" && zip -qry "$scratch/packed.zip" .) && rm -r "$1" && mv "$scratch/packed.zip" "$2"; }

# is FILE FILTER VALUE: what jq finds in the file.
is() {
    found=$(jq -c -r "$2" "$1" 2>&1)
    [ "$found" = "$3" ] || complain "$2 in $1 is $found, not $3"
}

has_line() { grep -qxF -- "$2" "$1" || complain "$1 lacks the line: $2
$(cat "$1")"; }
lacks() { ! grep -rqF -- "$2" "$1" || complain "$1 holds \"$2\""; }

survey() { exits 0 "$clbook" grade --dry-run "$@"; }

# decide SUBMISSIONS ROWS OPTION...: marks a class into a new folder, from these overrides alone.
# --merge runs no code, so any work that they leave out is an error.
decide() {
    submissions=$1
    rm -rf marks && mkdir marks && echo 7 >marks/seed
    printf 'Student,Exercise,Points,Extension,Submitted,Note\n%b' "$2" >marks/overrides.csv
    shift 2
    decide_again "$submissions" "$@"
}
decide_again() { "$clbook" grade --out marks --merge marks "$@" >out 2>&1; }

# result STUDENT FILTER VALUE: what jq finds in that student's result.
result() { is "$(echo marks/students/"$1"*/result.json)" "$2" "$3"; }

# holds_just FILE TEXT, where TEXT may have printf's escapes.
holds_just() {
    printf '%b' "$2" >wanted
    cmp -s "$1" wanted || complain "$1 is not as wanted:
$(diff "$1" wanted)"
}
