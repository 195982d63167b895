# shellcheck shell=sh
# Programs from Debian, for run.sh and plant.sh. A name is a family, a slash and a member.
pyopencl_tests=/usr/share/doc/python-pyopencl-doc/examples
filters='avgblur=2 boxblur=2:1 convolution=-1_0_1_-2_1_2_-1_0_1 dilation erosion nlmeans=p=3:r=5
         pad=200:160:8:8 prewitt roberts sobel transpose unsharp'
algorithms='sum sum_without_data minmax subset_minmax dot struct_reduce scan copy_if partition
            unique sort key_value_sorter bitonic_sort'

program_names() {
    echo clinfo/all clpeak/kernel-latency clpeak/global-bandwidth clpeak/compute-sp \
        clpeak/transfer-bandwidth
    for test in /usr/bin/clblast_test_x*; do echo "clblast/${test##*_x}"; done
    for test in $algorithms; do echo "pyopencl/$test"; done
    for filter in $filters; do echo "ffmpeg/${filter%%=*}"; done
}

# run_program NAME LAUNCHER...: prints what must be the same on every device.
run_program() {
    member=${1#*/} family=${1%/*}
    shift
    "run_$family" "$@"
}

run_clinfo() { "$@" clinfo | grep -c ': error -'; }

run_clpeak() { "$@" clpeak "--$member" | sed -n '/Clock/,$ { /Clock/d; s/: *[0-9.].*//p; }'; }

run_clblast() { "$@" "clblast_test_x$member" -q | grep 'test(s)'; }

run_pyopencl() {
    "$@" /usr/bin/python3 -B -m pytest -qp no:cacheprovider \
        "$pyopencl_tests/test_algorithm.py::test_$member" | sed -n '$ { s/, [0-9]* warn.*\| in .*//; p; }'
}

run_ffmpeg() {
    # shellcheck disable=SC2086
    filter=$(printf '%s\n' $filters | sed -n "y/_/ /; s/^$member/&_opencl/p")
    "$@" ffmpeg -nostdin -v error -init_hw_device opencl=cl -filter_hw_device cl -f lavfi \
        -i testsrc2=160x120:d=0.2 -vf "format=yuv420p,hwupload,$filter,hwdownload,format=yuv420p" \
        -f rawvideo -
}

# clpeak's kernels are sized to keep a GPU busy, so only its host is checked.
options_for() { case $1 in clpeak/*) echo --device cpu ;; esac; }
