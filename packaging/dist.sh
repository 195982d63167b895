#!/bin/sh
# Writes the source archive and, where it can be made, the Debian package into BUILD/dist.
set -eu
. packaging/common.sh
out=$build/dist
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

mkdir -p "$out" "$stage/$package-$version"
copy_sources "$stage/$package-$version"
tar -czf "$out/$package-$version.tar.gz" --owner=0 --group=0 -C "$stage" "$package-$version"
echo "$out/$package-$version.tar.gz"

# The package's dependencies name Debian's gcc, and what the simulator was built to use.
if command -v dpkg-shlibdeps >/dev/null && grep -qxE 'CC := g?cc' "$build/toolchain" &&
    simulator_packages >/dev/null 2>&1 && ! has_private_tools; then
    packaging/deb.sh "$out"
else
    echo "No .deb was made: that needs dpkg-dev, and a build with Debian's own gcc, clang and PoCL." >&2
fi
