#!/bin/sh
# Prints a program's manual page: packaging/NAME.1, with the program's own help in place of @HELP@.
# Usage: manual.sh PROGRAM
set -eu
. packaging/common.sh
program=$1
name=${program##*/}

# Turns what GLib prints for --help into a usage line, a summary and a list of options.
help_as_roff() {
    LC_ALL=C.UTF-8 "$program" "$@" --help | sed 's/…/.../; s/\\/\\e/g; s/-/\\-/g' | awk '
        /^(Usage|.* Options):$/ || /^  \\-h, / || !NF { next }
        /^  \\-/ { split(substr($0, 3), part, /  +/); print ".TP\n.B " part[1] "\n\\&" part[2]; next }
        /^  / { print ".B" $0 "\n.PP"; next }
        { print "\\&" $0 (/\.$/ ? "" : ".") }'
}

all_help() {
    if [ "$name" = clbook ]; then
        for command in $("$program" help | awk '/^  / { print $1 }'); do
            echo ".SS $command"
            help_as_roff "$command"
        done
    else
        help_as_roff
    fi
}

printf '.TH %s 1 "" "OpenCL Workbook %s"\n.nh\n.ad l\n' "$name" "$version"
all_help | sed -e '/^@HELP@$/ { r /dev/stdin' -e 'd; }' "packaging/$name.1"
