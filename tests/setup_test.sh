#!/bin/sh
# Runs the set-up in a copy of its files, with a short table and made-up package managers.
set -u
. tests/support/expect.sh
unset BUILD NO_INSTALL CC CXX MAMBA_EXE CONDA_EXE
course="$scratch/my course" bin=$scratch/bin log=$scratch/log
export CLBOOK_SYSROOT="$scratch" XDG_DATA_HOME="$scratch/data"
mkdir -p "$course/mk" "$course/solutions/05-video-stacking" "$scratch/etc"
cp -R Makefile scripts "$course"
cp solutions/05-video-stacking/setup.mk "$course/solutions/05-video-stacking"
cp mk/base.mk mk/setup.mk "$course/mk"
printf 'check debug install:\n\t@echo "ran with video=%s"\n' "\$(HAVE_VIDEO)" >"$course/mk/goals.mk"
{
    grep '^#name' scripts/setup.d/packages
    for row in toy:grader extra:sandbox movies:video debugger:debug; do
        name=${row%:*}
        echo "$name ${row#*:} program:$name $name $name $name $name $name"
    done
    echo "fits fits program:sh - - - - -"
} >"$course/scripts/setup.d/packages"
tools_but "$scratch/system" sudo conda mamba micromamba id apt-get dnf

mock() { printf '#!/bin/sh\n%s\n' "$2" >"$bin/$1" && chmod +x "$bin/$1"; }

# An installer that knows the table's packages, and fails as a whole on one that is in UNKNOWN.
installer() {
    mock "$1" "echo $1 \"\$@\" >>$log
        case \" \$* \" in *\" \${UNKNOWN-nothing} \"*) exit 100 ;; esac
        for word; do case \$word in
            toy | extra | movies | debugger) ln -sf /bin/true $bin/\$word ;;
            */conda) mkdir -p \$word/conda-meta ;;
        esac; done"
}

# machine TITLE UID GROUP
machine() {
    title=$1
    rm -rf "$bin" "$course/build" "$XDG_DATA_HOME"
    mkdir "$bin"
    : >"$log"
    echo ID=debian >"$scratch/etc/os-release"
    mock id "[ \$1 = -u ] && echo $2 || echo $3"
    installer apt-get
    installer dnf
}

run_make() { (cd "$course" && PATH=$bin:$scratch/system make "$@"); }
answering() {
    echo "$1" | (cd "$course" && PATH=$bin:$scratch/system SHELL=/bin/sh script -qec "make check" /dev/null)
}
installed_nothing() { holds test ! -s "$log"; }

case_root() {
    machine "root with no terminal" 0 root
    exits 0 run_make check && says "apt-get install -y --no-install-recommends toy extra" "ran with"
    never_says movies
    : >"$log"
    chmod -x "$course/scripts/setup"
    exits 0 run_make check CH=3 && installed_nothing && never_says denied
    chmod +x "$course/scripts/setup"
    exits 0 run_make check CH=5 && says "recommends movies" "video=1"
    exits 0 run_make debug && says "recommends debugger"
    rm "$bin/toy"
    exits 0 run_make check && says "recommends toy"
    exits 0 run_make check CC=other && holds grep -qx "CC := other" "$course/build/config.mk"
    exits 2 run_make setup WITH=vidoe && says "These exist"
}

case_installing() {
    machine "installing, after which nothing can be added" 0 root
    exits 0 run_make check && says "video="
    exits 0 run_make install && says "recommends movies" "video=1"
}

case_forbidden() {
    machine "forbidden" 0 root
    exits 2 run_make check NO_INSTALL=1 && says "recommends toy" "Still missing: toy"
    exits 2 run_make check NO_INSTALL=1 CC=clang && says libclang-rt-dev
    exits 2 run_make -n check
    exits 0 run_make clean && installed_nothing
}

case_missing_extra() {
    machine "an extra that cannot be had" 0 root
    export UNKNOWN=extra
    exits 0 run_make check && says "ran with"
    : >"$log"
    exits 0 run_make check && installed_nothing
    unset UNKNOWN
}

case_other_distribution() {
    machine "another distribution" 0 root
    printf 'ID=rocky\nID_LIKE="rhel fedora"\n' >"$scratch/etc/os-release"
    exits 0 run_make check && says "dnf install -y toy"
}

case_sudo() {
    machine "sudo with no password" 1000 users
    mock sudo "[ \$1 = -n ] || exec \"\$@\""
    exits 0 run_make check && says "sudo apt-get install"
}

case_sudo_password() {
    machine "sudo with a password" 1000 sudo
    mock sudo "[ \$1 != -n ] && exec \"\$@\""
    exits 2 run_make check && says "needs a password" && installed_nothing
    exits 2 answering n && says "Run it now?" && installed_nothing
    exits 0 answering y && says "ran with"
}

case_no_root() {
    machine "no root" 1000 users
    exits 2 run_make check && says "ask an administrator" && installed_nothing
    installer micromamba
    exits 0 run_make check && says "micromamba create -y -p $XDG_DATA_HOME/clbook/toolchain/conda"
    exits 0 run_make debug && says "micromamba install"
    echo 'codec video pc:codec - - - - codec' >>"$course/scripts/setup.d/packages"
    for release in 7 9; do
        mock pkg-config "echo $release"
        exits 0 run_make setup WITH=video && holds grep -qx "CODEC_VERSION := $release" "$course/build/toolchain"
    done
}

run_cases
