# shellcheck shell=sh
# Finds out which rows of the table of packages this machine satisfies. Changes nothing.

# What is set up without root lies here, so that it outlives `make clean`. conda's compilers do not
# work from a path with a space or the like.
case $PWD in
*[!A-Za-z0-9_./+-]*) private=${XDG_DATA_HOME:-${HOME-}/.local/share}/clbook/toolchain ;;
*) private=$PWD/.toolchain ;;
esac
conda_prefix=$private/conda
table=scripts/setup.d/packages

have() { command -v "$1" >/dev/null 2>&1; }
words() { echo "$1" | tr ',' ' '; }
contains() { case " $1 " in *" $2 "*) ;; *) return 1 ;; esac }
in_conda() { [ -d "$conda_prefix/conda-meta" ]; }

# CC and CXX name the compilers only where the user chose them.
choose_tools() {
    cc=${CC:-cc} cxx=${CXX:-c++}
    if in_conda; then
        export PATH="$conda_prefix/bin:$PATH"
        cc=${CC:-$conda_prefix/bin/gcc} cxx=${CXX:-$conda_prefix/bin/g++}
    fi
}

# compiles HEADER FLAG...
# shellcheck disable=SC2086 # A compiler or a set of flags may be several words.
compiles() {
    header=$1
    shift
    printf '#include <%s>\nint main(void) { return 0; }\n' "$header" |
        $cc ${CPPFLAGS-} -x c - ${LDFLAGS-} "$@" -o /dev/null >/dev/null 2>&1
}

first_existing() {
    for path in "$@"; do
        [ -e "$path" ] && echo "$path" && return
    done
    return 1
}

# Each test sets `found` to a file whose loss would undo it, and a library's also sets its flags.
test_program() {
    for program in "$@"; do found=$(command -v "$program") || return; done
}

test_any() {
    # Ubuntu's Chromium may be a stub that only asks for a snap.
    for program in "$@"; do
        found=$(command -v "$program") && "$found" --version >/dev/null 2>&1 && return
    done
    return 1
}

test_font() { have fc-list && fc-list -q "$(echo "$1" | tr _ ' ')"; }

test_c() { compiles stdio.h "$@" && test_program "${cc%% *}"; }

test_cxx() {
    # shellcheck disable=SC2086
    echo '#include <cstddef>' | $cxx -x c++ -fsyntax-only - >/dev/null 2>&1 &&
        test_program "${cxx%% *}"
}

test_fuzzer() {
    echo 'int LLVMFuzzerTestOneInput(void) { return 0; }' |
        clang -x c -fsanitize=fuzzer,address - -o /dev/null >/dev/null 2>&1
}

test_header() {
    # shellcheck disable=SC2086
    found=$(echo "#include <$1>" | $cc ${CPPFLAGS-} -x c -E - 2>/dev/null |
        sed -n "s|^# 1 \"\(.*/$1\)\".*|\1|p" | head -n 1)
    [ -n "$found" ]
}

test_library() { libs=-l$2 && test_header "$1" && compiles stddef.h "$libs"; }

# Some loaders come without the libOpenCL.so link that -lOpenCL looks for.
test_opencl() {
    for libs in -lOpenCL -l:libOpenCL.so.1; do
        compiles stddef.h "$libs" || continue
        # shellcheck disable=SC2086
        found=$(first_existing "$($cc -print-file-name=libOpenCL.so.1)")
        return 0
    done
    return 1
}

test_pc() {
    have pkg-config && libs=$(pkg-config --silence-errors --libs "$@") || return
    cflags=$(pkg-config --cflags "$@" | sed 's/\(^\| \)-I/\1-isystem /g')
    found=$(pkg-config --variable=pcfiledir "$1")/$1.pc
    version=$(pkg-config --modversion "$1")
}

test_python() {
    for module in "$@"; do
        PATH=/usr/bin:$PATH python3 -c "import $module" 2>/dev/null || return
    done
}

# shellcheck disable=SC2048,SC2086 # The arguments are patterns.
test_file() { found=$(first_existing $*); }

# An installed PoCL that is not registered is the doctor's case; installing it again would not help.
test_pocl() {
    if in_conda; then
        found=$(first_existing "$conda_prefix"/lib/libpocl.so.2)
    else
        found=$(first_existing /etc/OpenCL/vendors/pocl*.icd /usr/lib*/libpocl.so.2 \
            /usr/lib/*/libpocl.so.2 /usr/local/lib*/libpocl.so.2)
    fi
}

# PoCL's built-in functions for the plainest processor, since they must pass vectors as kernels do.
find_pocl_bitcode() {
    folders="/usr/share/pocl /usr/local/share/pocl"
    ! in_conda || folders=$conda_prefix/share/pocl
    for folder in $folders; do
        first_existing "$folder/kernel-$(uname -m)"-*-sse2.bc \
            "$folder/kernel-$(uname -m)"-*-[Gg][Ee][Nn][Ee][Rr][Ii][Cc].bc && return
    done
    return 1
}

# A clang can read that library only if it is at least as new as PoCL's own.
test_kernel_clang() {
    bitcode=$(find_pocl_bitcode) && linker=$(command -v ld) || return
    for clang in clang $(seq -f clang-%g 14 40); do
        have "$clang" && "$clang" -x c -w -c /dev/null -o /dev/null -Xclang -mlink-builtin-bitcode \
            -Xclang "$bitcode" 2>/dev/null || continue
        # The program itself: a wrapper such as ccache would not work in the sandbox.
        found=$("$clang" -print-prog-name="$clang")
        settings=$(printf 'SIM_%s := %s\n' CLANG "$found" BITCODE "$bitcode" LINKER "$linker")
        return 0
    done
    return 1
}

test_oclgrind() {
    if found=$(first_existing "$private/oclgrind/lib/libicd.so"); then
        cflags="-isystem $private/oclgrind/include"
        libs="-L${found%/*} -Wl,--disable-new-dtags,-rpath,${found%/*} -loclgrind"
        return
    fi
    libs=-loclgrind
    first_existing /usr/include/oclgrind/Plugin.h /usr/local/include/oclgrind/Plugin.h >/dev/null &&
        compiles stddef.h "$libs" &&
        found=$(first_existing /usr/lib*/oclgrind/liboclgrind-rt-icd.so \
            /usr/lib*/liboclgrind-rt-icd.so /usr/local/lib*/liboclgrind-rt-icd.so)
}

# column_of ROW COLUMN
column_of() {
    awk -v row="$1" -v wanted="$2" '
        $1 == "#name" { for (i = 1; i <= NF; i++) if ($i == wanted) column = i }
        $1 == row { print $column }' "$table"
}

rows_in() { awk -v groups=" $* " '!/^#/ && NF && index(groups, " " $2 " ") { print $1 }' "$table"; }

# shellcheck disable=SC2034 # The callers read these.
row_is_present() {
    found='' cflags='' libs='' version='' settings=''
    spec=$(column_of "$1" test)
    set -f
    # shellcheck disable=SC2046
    set -- "${spec%%:*}" $(words "${spec#*:}")
    set +f
    kind=$1
    shift
    "test_$kind" "$@"
}

missing_in() {
    for row in $(rows_in "$@"); do
        row_is_present "$row" || printf '%s ' "$row"
    done
}
