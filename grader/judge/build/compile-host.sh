#!/bin/sh
# Compiles FOLDER/driver.c, which includes the student's host.c, into FOLDER/LIBRARY.
# Usage: compile-host FOLDER LIBRARY MORE_FLAGS
#
# make puts the compiler in $compiler, and its flags in $flags, above this text.
# shellcheck disable=SC2154
set -e
libexec=$(dirname "$0")
library=$2
more=$3
cd "$1"

# Only the plain library can be linked strictly: the sanitizer's functions are in the runner.
case $library in
checked.so) set -- -fsanitize=address -fno-omit-frame-pointer -w ;;
*) set -- -Wl,-z,defs -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers ;;
esac

# gcc 14 and clang 16 made errors of these. As warnings, they give the same marks with any compiler.
for warning in incompatible-pointer-types int-conversion implicit-function-declaration implicit-int; do
    set -- "$@" "-Wno-error=$warning"
done

# With DWARF 5, binutils 2.40 names the wrong file for a line.
# -Bsymbolic keeps a student's own function named, say, error from being taken for libc's.
eval "set -- \"\$@\" $flags $more"
set -- -std=gnu17 -O0 -gdwarf-4 -pipe -fPIC -shared -U_FORTIFY_SOURCE -I"$libexec/include" \
    -o "$library" driver.c "$@" -Wl,-Bsymbolic "-Wl,@$libexec/wrapped" \
    -L"$libexec" -lclbook-runner -lm -pthread
eval "$compiler \"\$@\""
readelf -W --dyn-syms "$library"
