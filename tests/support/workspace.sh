# shellcheck shell=sh
# A student's workspace of fresh skeletons, so that edits in exercises/ affect no test.
. tests/support/expect.sh
home=$PWD
clbook=$(cd "${BUILD:-build}" && pwd)/bin/clbook
export CLBOOK_WORKSPACE="$scratch/my work"
unset NO_COLOR

# What is known of the device stays, since it is slow to find out.
fresh_workspace() {
    mkdir -p "$CLBOOK_WORKSPACE"
    (cd "$CLBOOK_WORKSPACE" && rm -rf exercises saved .clbook/progress .clbook/hints .clbook/cache)
    "$clbook" skeletons "$CLBOOK_WORKSPACE/exercises"
}
fresh_workspace

# answer EXERCISE [PATCH]: puts in a solution of chapter 3, or one of its mistakes.
answer() {
    "$home/tests/prepare.sh" "03-vector-add/$1" "$CLBOOK_WORKSPACE/exercises" \
        ${2:+"$home/solutions/03-vector-add/$1/mistakes/$2.patch"}
}

work() { echo "$CLBOOK_WORKSPACE/exercises/03-vector-add/$1"; }

# check STATUS ARGUMENT...: grades, and leaves the JSON for `reports`.
check() {
    code=$1
    shift
    rm -f "$scratch/json"
    exits "$code" "$clbook" check --json "$scratch/json" "$@"
}

reports() { jq -e "$1" "$scratch/json" >/dev/null || complain "the JSON fails $1"; }

# eventually COMMAND...: waits up to a minute for it to hold.
eventually() {
    for _ in $(seq 600); do
        "$@" && return
        sleep 0.1
    done
    complain "never true: $*"
}
