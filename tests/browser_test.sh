#!/bin/sh
# The real site builds, and it and the sample book work in headless Chromium.
set -eu
case ${LACKING-} in *pdf* | *node*) echo "Not tested: it needs Chromium and Node.js." && exit 77 ;; esac
: "${BUILD:=build}" "${CHROMIUM:=$(command -v chromium || command -v chromium-browser)}"
export CHROMIUM
make docs BUILD="$BUILD" >/dev/null
site=$(cd "$BUILD/site" && pwd)
. tests/book/sample.sh
book site >/dev/null
timeout 200 node "$project/tests/book/browser.js" "$PWD/build/site" "$site" "$scratch/profile"

# Each still is what its figure draws today.
node "$project/docs/tools/stills.js" chapters/figures
book listings refresh play
for still in chapters/figures/play-*.svg; do
    cmp "$still" "$project/$still" || { echo "Run 'make stills'."; exit 1; }
done
