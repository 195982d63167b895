#!/bin/sh
# Runs the OpenCL programs of piglit, which others wrote, on the simulator. Each must pass, or be
# skipped by PoCL too, or have its reason in tests/piglit/differences.txt.
# PIGLIT_SAMPLE is how many to take (there are about 660), and PIGLIT_SEED chooses which.
set -u
for piglit in /usr/lib*/piglit /usr/lib/*/piglit ''; do
    [ -x "$piglit/bin/cl-program-tester" ] && break
done
[ -n "$piglit" ] || { echo "Not tested: there is no piglit." && exit 77; }
. tests/support/expect.sh
simulator=$(realpath "${BUILD:-build}/libexec/clbook-sim.so")
differences=$PWD/tests/piglit/differences.txt
cd "$piglit" || exit 1

# A .cl file with no [config] is a part of some other test.
sample() {
    grep -rlF --include='*.cl' --include='*.program_test' '[config]' tests/cl/program \
        generated_tests/cl | while read -r program; do
        echo "$(echo "${PIGLIT_SEED:-1} $program" | cksum) $program"
    done | sort -n | head -n "${PIGLIT_SAMPLE:-40}" | cut -d ' ' -f 3
}

# result VARIABLE=VALUE PROGRAM
result() {
    env "$1" bin/cl-program-tester "$2" >"$scratch/out" 2>&1
    sed -n 's/^PIGLIT: {"result": "\(.*\)" }/\1/p' "$scratch/out" | grep . || echo crash
}

passed=0
for title in $(sample); do
    outcome=$(result OCL_ICD_VENDORS="$simulator" "$title")
    if [ "$outcome" = pass ]; then
        passed=$((passed + 1))
    elif grep -q "^${title##*/} *$outcome " "$differences"; then
        continue
    elif [ "$outcome" != skip ] || [ "$(result PIGLIT_CL_PLATFORM=Portable "$title")" != skip ]; then
        grep -v -e PASS -e '"pass"' "$scratch/out" | tail -n 20 >"$scratch/end"
        mv "$scratch/end" "$scratch/out"
        complain "$outcome"
    fi
done
echo "$passed of piglit's programs passed."
[ "$failures" -eq 0 ] && [ "$passed" -gt 0 ]
