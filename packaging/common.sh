# shellcheck shell=sh disable=SC2034
# What the packaging scripts share. They run in the project's top folder.
build=${BUILD:-build}
package=opencl-workbook
version=$(sed -n 's/^#define WORKBOOK_VERSION "\(.*\)"/\1/p' common/version.h)
umask 022

# Whether the programs need tools that a set-up without root keeps for this checkout.
has_private_tools() { grep -q toolchain/conda/ "$build/toolchain"; }

# The Debian packages that hold the simulator's clang and its arithmetic, each after a comma.
simulator_packages() {
    # shellcheck disable=SC2046 # No name holds a space.
    owners=$(dpkg-query --search $(sed -En 's/^SIM_(CLANG|BITCODE) := //p' "$build/toolchain")) &&
        echo "$owners" | awk -F : '{ printf ", %s", $1 }'
}

# Copies the sources into a folder, with fresh skeletons in place of anyone's work.
copy_sources() {
    cp -R .ci .clang-format .clang-tidy .gitignore Makefile CHANGELOG.md README.md bench chapters \
        checker common docs grader kernels mk packaging scripts solutions stacker tests "$1"
    "$build/bin/clbook" skeletons "$1/exercises"
    cp -RL solutions/support "$1/exercises"
    chmod -R go+rX "$1"
}
