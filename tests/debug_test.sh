#!/bin/sh
# clbook debug in a kernel: each case types commands into gdb.
# shellcheck disable=SC2016
set -u
. tests/support/workspace.sh
export ASAN_OPTIONS=detect_leaks=0

# typing 'COMMAND; ...' ARGUMENT...
typing() {
    echo "$1" | tr ';' '\n' >"$scratch/typed"
    shift
    exits 0 sh -c 'exec "$@" <"$0"' "$scratch/typed" "$clbook" debug "$@"
    never_says Python
}

# Its tile is 2 x 2, and holds each work-item's number in the group, plus 10.
tiled_kernel() {
    cat >"$(work 1-add)/kernel.cl" <<END
__kernel void vector_add(global const float *a, global const float *b, global float *sum, uint n)
{
    __local int tile[2][2];
    const uint i = get_global_id(0), lane = get_local_id(0);
    if (lane < 4)
        tile[lane / 2][lane % 2] = 10 + lane;
    barrier(CLK_LOCAL_MEM_FENCE);
    int own[2] = {i, tile[1][1]};
    $1
    if (i < n)
        sum[i] = a[i] + b[i];
}
END
}

case_overrun() {
    title='it stops in the work-item that overruns, and goes on from there'
    typing 'print bottom; print y; next; continue' 9.1
    says 'reads picture[12]' 'Stopped in work-item (0,1), at kernel.cl:19' '$1 = 3' '$2 = 1'
    says 'exited normally'
}

case_barrier() {
    title='next passes a barrier in the same work-item, though all of them meet the breakpoint'
    tiled_kernel ''
    typing 'break 7; continue; print tile[0][1]; next; next; info locals; continue' 3.1 --item 1
    says 'Stopped in work-item 1, at kernel.cl:4' '$1 = 11' 'own = {1, 13}' 'work_item = {1, 0, 0}'
    says 'tile = {{10, 11}, {12, 13}}' 'exited normally'

    title='with no fault it stops in the first work-item; one that is not there is named'
    typing 'workitem 999999; workitem two; workitem 2; next; print i' 3.1
    says 'Stopped in work-item 0' 'work-item 999999 never ran' "Give a work-item's global id" '$1 = 2'
    exits 2 "$clbook" debug 3.1 --item 1,2,3,4
}

case_divergence() {
    title='it stops at a barrier that one work-item never reaches, and can follow that one'
    typing 'workitem 3; next; next; fault' 9.3
    says 'only 3 of the 4' 'Stopped in work-item 0, at kernel.cl:22' 'return;'
}

case_launch_given_up() {
    title='it shows the kernel at a fault that ends the launch'
    tiled_kernel 'while (own[1] > 0) own[0] = 7;'
    typing 'print own' 3.1
    says 'is still in this loop' 'at kernel.cl:9' '$1 = {7, 13}'
}

case_joined_source() {
    title="a program's source is listed from its file, with or without text before that"
    mkdir "$scratch/own" && cd "$scratch/own" && exits 0 "$clbook" new .
    printf '\357\273\277' >square.cl
    sed 's/i < n/i <= n/; s/$/\r/' kernel.cl >>square.cl
    { printf '#define UNUSED 1\n\n' && tail -c +4 square.cl; } >joined.txt
    sed -i 's/"kernel.cl"/"joined.txt"/' main.c
    exits 0 env MAKEFLAGS= make
    typing 'print n' -- ./program
    says 'at square.cl:7' '$1 = 1000'
    rm square.cl
    typing 'print n' -- ./program
    says '.cl:9' 'squares[i] = values[i] * values[i]'
    exits 2 "$clbook" debug -- ./absent
    cd "$home" || exit
}

run_cases fresh_workspace
