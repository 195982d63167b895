#!/bin/sh
# Plants one fault at a time in a copy of a library that others wrote, and runs its program on PoCL
# and under the checker, whose first finding must be of the fault's kind.
# Usage: plant.sh [PATTERN]. It prints a line for each fault whose program's name matches.
# REPORTS=1 also shows each report.
set -u
. tests/support/scratch.sh
. bench/programs/programs.sh
clbook=${BUILD:-build}/bin/clbook
pattern=${1:-.}
failures=0
export XDG_CACHE_HOME="$scratch/cache"

original() {
    case $1 in
    *.py) echo /usr/lib/python3/dist-packages/pyopencl ;;
    *) /sbin/ldconfig -p | awk -v name="$1." 'index($1, name) == 1 { print $NF; exit }' ;;
    esac
}

# plant PROGRAM KIND FILE OLD NEW: in a library, NEW must be as long as OLD.
plant() {
    echo "$1" | grep -qE "$pattern" || return 0
    rm -rf "$scratch/copy" && mkdir "$scratch/copy"
    cp -RL "$(original "$3")" "$scratch/copy"
    OLD=$4 NEW=$5 perl -pi -e '$count += s/\Q$ENV{OLD}/$ENV{NEW}/g; END { $? = !$count }' \
        "$(find "$scratch/copy" -maxdepth 2 -name "$3*")" || { echo "$3 does not hold $4" >&2 && exit 2; }
    altered="env LD_LIBRARY_PATH=$scratch/copy PYTHONPATH=$scratch/copy"
    # shellcheck disable=SC2086
    {
        run_program "$1" env >"$scratch/right"
        run_program "$1" $altered >"$scratch/planted"
        run_program "$1" "$clbook" check --json "$scratch/report.json" -- $altered >/dev/null
    } 2>"$scratch/log"
    pocl=$(cmp -s "$scratch/right" "$scratch/planted" && echo unchanged || echo changed)
    kinds=$(jq -r '[.program.findings[].kind] | join(" ")' "$scratch/report.json")
    printf '%s\t%s\t%s\t%s\t%s\n' "$1" "$4" "$5" "$pocl" "${kinds:-none}"
    [ "${kinds%% *}" = "$2" ] || failures=$((failures + 1))
    [ "${kinds%% *}${REPORTS-}" = "$2" ] || tail -n 60 "$scratch/log" >&2
}

barrier='barrier(CLK_LOCAL_MEM_FENCE);'
printf 'program\told\tnew\tresult on PoCL\tfindings\n'
plant clblast/dot data-race libclblast.so "$barrier" 'barrier(0                  );'
# One element too many stays inside these tests' buffers, so there is nothing to find.
plant clblast/scal '' libclblast.so 'id<n; id +=' 'id<=n;id +='
plant clblast/nrm2 uninitialised libclblast.so '  SetToZero(acc);' '                 '
plant pyopencl/sum data-race reduction.py "$barrier" ''
plant pyopencl/sum out-of-bounds reduction.py 'i >= pcl_stop' 'i > pcl_stop'
plant pyopencl/sum uninitialised reduction.py "pcl_acc = \${neutral};" 'pcl_acc;'
plant pyopencl/sum missing-wait array.py 'self.events, is_blocking=not async_' 'self.events, is_blocking=False'
plant ffmpeg/convolution out-of-bounds libavfilter.so 'conv_i <= half_matrix_dim;' 'conv_i<=half_matrix_dim+1;'
plant ffmpeg/unsharp data-race libavfilter.so "$barrier" 'barrier(0                  );'
plant ffmpeg/sobel out-of-bounds libavfilter.so CLK_ADDRESS_CLAMP_TO_EDGE 'CLK_ADDRESS_NONE         '
[ "$failures" -eq 0 ]
