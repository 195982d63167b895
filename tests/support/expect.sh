# shellcheck shell=sh
# What the tests that are scripts share. A case leaves its output in $scratch/out.
. tests/support/cases.sh
. tests/support/scratch.sh
failures=0
title=

complain() {
    failures=$((failures + 1))
    echo "$title: $1"
    sed 's/^/    /' "$scratch/out"
}

# exits STATUS COMMAND...
exits() {
    wanted=$1
    shift
    "$@" >"$scratch/out" 2>&1 </dev/null
    status=$?
    [ "$status" -eq "$wanted" ] || complain "exit status $status, not $wanted"
}

# Prose is wrapped, so the search ignores line breaks.
said() { tr -s '\n ' '  ' <"$scratch/out" | grep -qF -- "$1"; }
says() { for text in "$@"; do said "$text" || complain "it did not say \"$text\""; done; }
never_says() { ! said "$1" || complain "it said \"$1\""; }
holds() { "$@" || complain "untrue: $*"; }

# tools_but FOLDER NAME...: fills a folder with links to the system's programs, less those named.
tools_but() {
    folder=$1
    shift
    mkdir "$folder"
    ln -s /usr/bin/* "$folder"
    for name in "$@"; do rm -f "$folder/$name"; done
}
