# shellcheck shell=sh disable=SC2154
# Writes down for make what was found. Needs detect.sh.

upper() { echo "$1" | tr '[:lower:]-' '[:upper:]_'; }

# Make cannot hold a name with spaces in a list.
watch_file() {
    case $1 in
    '' | *[!A-Za-z0-9_./+-]*) ;;
    *) echo "CONFIG_FILES += $1" ;;
    esac
}

describe_group() {
    lines=$(for row in $(rows_in "$1"); do
        row_is_present "$row" || exit
        watch_file "$found"
        [ -z "$libs" ] || printf '%s\n' "$(upper "$row")_CFLAGS := $cflags" \
            "$(upper "$row")_LIBS := $libs"
        # Adding a package to a conda environment may replace the libraries that it has.
        [ -z "$version" ] || ! in_conda || echo "$(upper "$row")_VERSION := $version"
        [ -z "$settings" ] || echo "$settings"
    done) || {
        echo "CONFIG_LACKS += $1"
        return
    }
    printf '%s\n' "HAVE_$(upper "$1") := 1" "CONFIG_GROUPS += $1" "$lines"
}

describe_tools() {
    echo "CC := $cc"
    ! in_conda || echo "export PATH := $conda_prefix/bin:\$(PATH)"
}

# write_config BUILD GROUP...
write_config() {
    build=$1
    shift
    mkdir -p "$build"
    {
        echo "# Written by scripts/setup. \`make setup\` writes it again."
        echo "CONFIG_KEY := ${CONFIG_KEY-}"
        for group in ${CONFIG_ASKED-}; do echo "CONFIG_ASKED += $group"; done
        describe_tools
        for group in $(printf '%s\n' "$@" | sort -u); do describe_group "$group"; done
    } >"$build/config.$$" && mv "$build/config.$$" "$build/config.mk" || return
    rm -f "$build/private-tools"
    ! in_conda || ln -s "$conda_prefix/bin" "$build/private-tools"
    # Objects depend on this extract, so that installing a tool does not rebuild them all.
    toolchain=$(grep -E '^(CC|SIM_[A-Z]*|[A-Z_]*_(CFLAGS|LIBS|VERSION)) :=' "$build/config.mk")
    [ "$toolchain" = "$(cat "$build/toolchain" 2>/dev/null)" ] ||
        echo "$toolchain" >"$build/toolchain"
}
