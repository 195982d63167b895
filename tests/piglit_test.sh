#!/bin/sh
# Runs the OpenCL programs of piglit, which others wrote, on the simulator. Each must pass, or have
# its reason in tests/piglit/differences.txt. A few skip themselves: they need cl_khr_fp16,
# OpenCL C 2.0 or an AMD GPU.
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

passed=0 skipped=0
for title in $(sample); do
    OCL_ICD_VENDORS=$simulator bin/cl-program-tester "$title" >"$scratch/all" 2>&1
    grep -v -e '\.\.\.$' -e PASS -e '"pass"' "$scratch/all" | tail -n 30 >"$scratch/out"
    case $(tail -n 1 "$scratch/all") in
    *'"result": "pass"'*) passed=$((passed + 1)) ;;
    *'"result": "skip"'*) skipped=$((skipped + 1)) ;;
    *'"result": "fail"'*) grep -q "^${title##*/} " "$differences" || complain "it failed" ;;
    *) complain "it did not finish" ;;
    esac
done
echo "Of piglit's programs, $passed passed and $skipped skipped themselves."
[ "$failures" -eq 0 ] && [ "$passed" -gt $((4 * skipped)) ]
