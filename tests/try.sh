#!/bin/sh
# Usage: tests/try.sh PATCH [OPTION...]
# Shows the report that a student would get for one of an exercise's mistakes/ or variations/.
set -u
home=$(cd "$(dirname "$0")/.." && pwd)
folder=$(cd "$(dirname "$1")/.." && pwd)
exercise=$(basename "$(dirname "$folder")")/$(basename "$folder")
# shellcheck source=tests/support/scratch.sh
. "$home/tests/support/scratch.sh"
export CLBOOK_WORKSPACE="$scratch"
"$home/tests/prepare.sh" "$exercise" "$CLBOOK_WORKSPACE/exercises" "$1" || exit 2
shift
cd "$CLBOOK_WORKSPACE" && "$home/${BUILD:-build}/bin/clbook" check "$exercise" --seed 7 "$@"
