# shellcheck shell=sh
# Gives a script the folder $scratch, and removes it however the script ends. The shell runs an
# EXIT trap after a signal only if that is trapped too.
scratch=$(mktemp -d)
remove_scratch() { chmod -R u+rwx "$scratch"; rm -rf "$scratch"; }
trap remove_scratch EXIT
trap 'exit 1' HUP INT PIPE TERM
