#!/bin/sh
# clbook check -- PROGRAM, outside any workspace.
# shellcheck disable=SC2016,SC2317
. tests/support/workspace.sh
unset CLBOOK_WORKSPACE
build=$(dirname "$clbook")/..
top=$PWD
mkdir "$scratch/my project"
cp tests/program/* "$scratch/my project"
cd "$scratch/my project" || exit 1
export XDG_CACHE_HOME="$scratch/cache"

setting() { sed -n "s/^$1 *[:+]= *//p" "$build/config.mk"; }
# compile NAME ARGUMENT...
compile() {
    name=$1
    shift
    # shellcheck disable=SC2046
    [ -e "$name" ] || exits 0 $(setting CC | grep . || echo cc) -o "$name" "$@" -pthread \
        $(setting OPENCL_CFLAGS) $(setting OPENCL_LIBS)
}
compile subject -g subject.c

# place FILE MARK: where the mark is, as JSON.
place() { echo "{\"file\": \"$1\", \"line\": $(grep -nF "[$2]" "$1" | cut -d: -f1)}"; }
# shows PATH FILE MARK
shows() { reports ".program.$1 | {file, line} == $(place "$2" "$3")"; }
kinds() { reports "[.program.findings[].kind] | join(\" \") == \"$*\""; }
# finds KIND FILE MARK ACTION...
finds() {
    kind=$1 file=$2 mark=$3
    shift 3
    check 1 -- ./subject "$@"
    kinds "$kind"
    shows 'findings[0]' "$file" "$mark"
}
is_silent() { reports '.program | .checked and .findings == [] and .warnings == []'; }
passes() {
    check 0 "$@"
    is_silent
}

case_right_program() {
    passes -- ./subject count wait_properly add_one print_sum
    says 'middle 2048' 'sum 8390656' 'no findings in' '2 launches'
    reports '.format == 1 and .program.exit == 0 and .program.notes == []'
    STATUS=7 check 7 -- ./subject count probe print_sum
    is_silent
    reports '.program.exit == 7'
}

case_streams() {
    echo input | "$clbook" check -- sh -c 'cat; ./subject count print_sum' >printed 2>"$scratch/out"
    holds test "$(cat printed)" = "$(printf 'input\nsum 8386560')"
    says 'no findings'
}

case_device() {
    passes -- ./subject describe
    says 'gpu 1, cpu 1, group 1024.'
    check 0 --limits least -- ./subject describe
    never_says 'group 1024.'
}

case_nothing_checked() {
    check 3 -- sh -c 'exit 3'
    says 'nothing was checked'
    reports '.program.checked == false'
    check 0 -- env -u CLBOOK_CHECK -u OCL_ICD_VENDORS ./subject
    says 'did not reach the checker'
    never_says 'no findings'
}

case_wrong_calls() {
    check 2 -- ./absent
    says absent
    check 2 --
    check 2 3.1 -- ./subject
    check 2 --limits huge -- ./subject
    check 2 --suppressions absent -- ./subject
    echo leak >half
    check 2 --suppressions half -- ./subject
    says 'line 1 needs a kind and a place'
    exits 2 "$clbook" check --json absent/report.json -- ./subject
}

case_own_fault() {
    check 2 -- sh -c 'rm "$CLBOOK_CHECK/settings.json"; ./subject'
    says 'the checker could not start'
}

case_kernel_lines() {
    finds out-of-bounds kernels.cl overrun overrun overrun overrun print_sum
    shows 'findings[0].launch' subject.c launch
    finds out-of-bounds kernels.cl overrun include_source overrun
    check 1 -- ./subject embed_source embedded
    says '2 | { out[-1] = 7; }'
    check 1 -- ./subject rename_source far
    says '/gone/far.cl:2' '2 | { out[-2] = 7; }'
    finds resource-limit kernels.cl greedy greedy print_sum
}

case_races() {
    check 1 -- ./subject two_races print_sum
    kinds data-race data-race
    reports "[.program.findings[0] | ., .related | {file, line}] | sort ==
             [$(place kernels.cl store), $(place kernels.cl load)]"
    shows 'findings[1]' kernels.cl groups
}

case_intended_races() {
    passes -- ./subject intended
    finds data-race kernels.cl unintended intended_and_not
    printf '# Both are meant.\ndata-race two_*\n' >accepted
    passes --suppressions accepted -- ./subject two_races
    echo "data-race kernels.cl:$(place kernels.cl groups | jq .line)" >accepted
    check 1 --suppressions accepted -- ./subject two_races
    kinds data-race
    # The accepted race comes first, and must not hide the other.
    echo "data-race kernels.cl:$(place kernels.cl listed | jq .line)" >accepted
    check 1 --suppressions accepted -- ./subject listed_and_not
    shows 'findings[0]' kernels.cl unlisted
}

case_unwritten_memory() {
    passes -- ./subject discards print_sum
    says 'sum 2048'
    holds test "$(grep -c printed "$scratch/out")" = 1
    passes -- ./subject padded print_sum
    passes -- ./subject uses count print_sum
    finds uninitialised kernels.cl unset uses add_one print_sum
    shows 'findings[0].related' subject.c read
    finds uninitialised kernels.cl unwritten add_one print_sum
    finds uninitialised kernels.cl tally tally print_sum
}

case_waits() {
    finds missing-wait subject.c early count early_pages early_pages
    shows 'findings[0].related' subject.c use
    finds missing-wait subject.c never count never_wait
    finds missing-wait subject.c saved count early_write
    check 0 -- ./subject count early_word
    says 'Not checked: early use'
}

case_unordered_kernels() {
    finds missing-wait subject.c launch two_queues print_sum
    passes -- ./subject share_buffer print_sum
    says 'sum 6144'
}

case_sizes_in_elements() {
    finds out-of-bounds kernels.cl unwritten make_elements add_one
    shows 'findings[0].related' subject.c small
    says 'one byte for each work-item'
    finds out-of-bounds kernels.cl vectors vectors
    says 'int4 holds 4'
    finds uninitialised kernels.cl unwritten write_elements add_one print_sum
    says 'uploaded only 4096'
    check 0 -- ./subject count read_elements
    shows 'warnings[0]' subject.c elements
    passes -- ./subject count read_quarter
    passes -- ./subject count read_elements print_sum
}

case_sanitizer() {
    compile sanitized -g -fsanitize=address subject.c
    passes -- ./sanitized count wait_properly probe uses count print_sum
    check 1 -- ./sanitized count early_word
    kinds missing-wait
    shows 'findings[0].related' subject.c use
}

case_handles() {
    finds api-misuse subject.c released use_released
    finds api-misuse subject.c unmapped count use_unmapped
}

case_leaks() {
    finds leak subject.c launch leak_events
    check 0 -- ./subject keep_layers
    reports '[.program.warnings[].kind] == ["leak"]'
    shows 'warnings[0]' subject.c layers
    # shellcheck disable=SC2046
    check 1 -- ./subject $(seq 15 | sed 's/.*/leak_events/') be_killed
    kinds leak
}

case_handled_failures() {
    passes -- ./subject probe print_sum
    says 'sum 8386560' '--failed-calls'
    check 0 --failed-calls -- ./subject probe print_sum
    says CL_INVALID_BUFFER_SIZE CL_INVALID_WORK_GROUP_SIZE
}

case_harmful_failures() {
    finds api-misuse subject.c launch misfit print_sum
    says 'is not a multiple of the local size'
    finds api-misuse subject.c launch misfit add_one print_sum
    finds api-misuse subject.c launch give_up
    finds api-misuse subject.c ignored count ignore_error
    finds api-misuse subject.c kernel misspelt print_sum
    finds api-misuse subject.c array pass_array print_sum
    finds api-misuse subject.c untimed time_untimed print_sum
}

case_failed_build() {
    check 1 -- ./subject break_source count print_sum
    kinds compile-error
    shows 'findings[0].related' subject.c build
    mkdir broken
    sed '/\[overrun\]/s/= 1/= missing/' kernels.cl >broken/kernels.cl
    check 1 -- sh -c 'cd broken && ../subject count print_sum'
    reports ".program.findings[0] | .file == \"broken/kernels.cl\" and (.code | test(\"overrun\"))"
    rm -r broken
}

case_threads_and_children() {
    finds out-of-bounds kernels.cl overrun threads
    finds api-misuse subject.c released fork_child
    says 'a forked process calls clCreateBuffer'
    check 1 -- sh -c './subject overrun; ./subject use_released; ./subject overrun'
    kinds out-of-bounds api-misuse
}

case_crashes() {
    finds crash subject.c crash crash
    reports '.program.exit == 139'
    check 1 -- ./subject overrun print_sum crash
    kinds out-of-bounds crash
    finds out-of-bounds kernels.cl overrun overrun print_sum be_killed
    check 137 -- ./subject count print_sum be_killed
}

case_long_kernels() {
    passes -- ./subject lengthy print_sum
    exits 124 timeout --foreground -s INT 4 script -qec \
        "exec timeout --foreground -s INT 3.5 '$clbook' check -- ./subject endless print_sum; " /dev/null
    says 'clbook: launch 1, endless' 'was stopped while endless'
}

case_no_debug_information() {
    compile bare subject.c
    check 1 -- ./bare use_released
    says 'bare(use_released+0x' 'with -g'
    compile optimised -g -O2 subject.c
    check 1 -- ./optimised use_released
    shows 'findings[0]' subject.c released
}

case_chosen_launches() {
    passes --kernel add_one -- ./subject intended_and_not count add_one print_sum
    says 'sum 8390656' 'checked 1 of the 3 launches'
    check 1 --kernel 'over*' -- ./subject count overrun
    passes --launches 1 -- ./subject count add_one add_one add_one print_sum
    says 'sum 8398848' 'checked 2 of the 4 launches'
    check 0 --kernel absent -- ./subject count
    says 'No launch was of a kernel'
}

case_real_device() {
    passes --device cpu -- ./subject count add_one print_sum
    says 'sum 8390656' 'only the host was checked'
    check 1 --device cpu -- ./subject count early_pages
    kinds missing-wait
}

case_cplusplus() {
    if ! echo '#include <CL/opencl.hpp>' | c++ -E -xc++ - >/dev/null 2>&1; then
        echo "Not tested: C++ needs a compiler and CL/opencl.hpp."
        return
    fi
    exits 0 c++ -g -o bindings subject.cpp -lOpenCL
    check 1 -- ./bindings
    kinds api-misuse
    shows 'findings[0]' subject.cpp launch
}

case_python() {
    if ! /usr/bin/python3 -c 'import pyopencl' 2>/dev/null; then
        echo "Not tested: Python needs pyopencl."
        return
    fi
    passes -- /usr/bin/python3 subject.py 1000
    says 'sum 999000'
    check 1 -- /usr/bin/python3 subject.py 1024
    kinds out-of-bounds
    shows 'findings[0].launch' subject.py launch
}

case_programs_of_others() {
    if ! command -v ffmpeg >/dev/null || ! ffmpeg -filters 2>&1 | grep -q sobel_opencl; then
        echo "Not tested here: this FFmpeg has no OpenCL filters."
        return
    fi
    exits 0 env -C "$top" BUILD="$build" KEPT="$scratch/kept" PEER_LIMIT=0 \
        bench/programs/run.sh ffmpeg/pad
    says 'ffmpeg/pad	same	1	0'
}

run_cases
