#!/bin/sh
# clbook explain, on codes, pasted lines and whole logs.
# shellcheck disable=SC2016,SC2317
. tests/support/expect.sh
clbook=${BUILD:-build}/bin/clbook

explain() { exits 0 "$clbook" explain "$@"; }
pipe_in() { exits "$1" sh -c '"$0" explain $2 <"$1"' "$clbook" "$scratch/log" "${2-}"; }

case_codes() {
    explain -54
    says 'CL_INVALID_WORK_GROUP_SIZE (-54)'
    explain 30 clCreateBuffer
    says 'CL_INVALID_VALUE (-30) from clCreateBuffer'
    explain -9999
    says NVIDIA
    explain
    says '-1001 CL_PLATFORM_NOT_FOUND_KHR'
}

case_leads_to_the_checker() {
    for message in -5 -52 -9999 'Segmentation fault (core dumped)'; do
        explain "$message"
        says 'clbook check -- ./program'
    done
    explain -1001
    never_says 'clbook check'
}

case_messages() {
    while IFS=$(printf '\t') read -r advice message; do
        [ -n "$message" ] || continue
        explain "$message"
        # The first line is the message itself.
        sed -i 1d "$scratch/out"
        says "$advice"
    done <tests/explain/messages.tsv
}

case_unquoted() {
    explain /usr/bin/ld: cannot find -lOpenCL
    says 'needs the file libOpenCL.so'
    explain use of undeclared identifier 'sqrtf'
    says 'leave out the f'
}

case_lines_with_codes() {
    explain 'main.c:30: clEnqueueNDRangeKernel returned -54.'
    says '(-54) from clEnqueueNDRangeKernel'
    explain 'tile-2: clCreateBuffer failed: INVALID_BUFFER_SIZE'
    says '(-61) from clCreateBuffer'
    explain 'step -1 gave CL_OUT_OF_RESOURCES, not CL_SUCCESS'
    says '(-5)'
    explain 'error 0xfffffff5'
    says '(-11)'
    for line in 'ld returned 1 exit status' 'the error is -5.25' 'x = -5' 'code 1e-5' -999; do
        exits 2 "$clbook" explain "$line"
    done
}

# Each cause is explained once, and the log's own text cannot drive the terminal.
case_log() {
    printf 'int main(void) { return clFlush(0) + clFinish(0); }\n' >"$scratch/a.c"
    printf 'int clFlush(int), clFinish(int);\n' >"$scratch/a.h"
    "${CC:-cc}" -include "$scratch/a.h" "$scratch/a.c" -o "$scratch/a" 2>"$scratch/log"
    printf '\377 \033[2J cannot find -lOpenCL\r\n' >>"$scratch/log"
    for argument in '' -; do
        pipe_in 0 $argument
        holds test "$(grep -c 'not linked' "$scratch/out")" -eq 1
        says 'needs the file libOpenCL.so'
        never_says "$(printf '\033')"
    done
    echo 'all is well' >"$scratch/log"
    pipe_in 2
}

run_cases
