# shellcheck shell=sh disable=SC2154
# Unpacks Oclgrind where it cannot be installed: conda-forge has none, nor has Debian 13.
# Needs detect.sh.

# The last release of Debian that has it.
oclgrind_release=bookworm

apt_offers_oclgrind() { "$@" show liboclgrind-dev >/dev/null 2>&1; }

# private_apt TOOL ARGUMENT...: keeps lists and downloads in the work folder, so it needs no root.
private_apt() { "$@" -q -c "$work/apt.conf"; }
set_for_apt() { printf '%s "%s";\n' "$@" >>"$work/apt.conf"; }

# Turns to that release on the machine's own mirror, as if nothing were installed.
use_older_release() {
    # shellcheck disable=SC2016 # That is apt's notation.
    mirror=$(private_apt apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
    [ -n "$mirror" ] || return
    echo "deb $mirror $oclgrind_release main" >"$work/sources.list"
    : >"$work/status"
    set_for_apt Dir::Etc::SourceList "$work/sources.list" Dir::Etc::SourceParts /dev/null \
        Dir::State::Status "$work/status"
    private_apt apt-get update
}

download_oclgrind() {
    mkdir -p "$work/lists/partial" "$work/cache/archives/partial" || return
    set_for_apt Debug::NoLocking 1 Dir::State::Lists "$work/lists" Dir::Cache "$work/cache"
    private_apt apt-get update
    apt_offers_oclgrind private_apt apt-cache || use_older_release || return
    private_apt apt-get install -y --download-only --reinstall --no-install-recommends \
        oclgrind liboclgrind-dev
}

copy_from_packages() { find "$work/tree" -name "$1" -exec cp -L {} "$2" \; ; }

# Only what the system lacks is taken, so that its own C library is never shadowed.
copy_missing_libraries() {
    wanted=liboclgrind-rt-icd.so previous=
    while [ -n "$wanted" ] && [ "$wanted" != "$previous" ]; do
        for library in $wanted; do copy_from_packages "$library" "$1"; done
        previous=$wanted
        wanted=$(LD_LIBRARY_PATH=$1 ldd "$1/liboclgrind-rt-icd.so" | awk '/not found/ { print $1 }')
    done
    [ -z "$wanted" ]
}

# This stands in for Oclgrind's driver, and tells it where its libraries and headers now lie.
build_stand_in() {
    # shellcheck disable=SC2086
    $cc -shared -fPIC -o "$1/libicd.so" -x c - -x none -Wl,--no-as-needed "$1/liboclgrind-rt-icd.so" \
        -Wl,--disable-new-dtags,-rpath,"$1" <<SOURCE
#include <stdlib.h>
__attribute__((constructor)) static void start(void) { setenv("OCLGRIND_PCH_DIR", "$1", 0); }
SOURCE
}

unpack_oclgrind() (
    home=$private/oclgrind work=$private/oclgrind/work
    rm -rf "$home"
    mkdir -p "$home/lib" "$home/include" || exit
    trap 'rm -rf "$work"' EXIT
    download_oclgrind || exit
    for package in "$work"/cache/archives/*.deb; do dpkg-deb -x "$package" "$work/tree" || exit; done
    cp -R "$work/tree/usr/include/oclgrind" "$home/include" &&
        copy_from_packages 'opencl-c*.*h' "$home/lib" &&
        copy_from_packages 'liboclgrind-[0-9]*.so' "$home/lib" &&
        ln -s "$(basename "$home"/lib/liboclgrind-[0-9]*.so)" "$home/lib/liboclgrind.so" &&
        copy_missing_libraries "$home/lib" && build_stand_in "$home/lib"
)
