# What .ci/run and .ci/release share. Both work on a clean checkout, on Debian.
# shellcheck shell=bash

PATH=$PATH:/usr/sbin:/sbin
export TOOLS=$PWD/target/tools
# Nothing here is built twice, so what makes a second build quick would only slow the first.
export CARGO_INCREMENTAL=0

step() {
    printf '== [%d:%02d] %s\n' $((SECONDS / 60)) $((SECONDS % 60)) "$1"
}

as_root() {
    if [[ $EUID == 0 ]]; then "$@"; else sudo env "PATH=$PATH" "HOME=$HOME" "$@"; fi
}

# Usage: need PROGRAMS PACKAGE... Installs the Debian packages, unless all the programs are there.
need() {
    local programs
    read -ra programs <<<"$1"
    if ! type "${programs[@]}" >/dev/null 2>&1; then
        as_root apt-get update
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install --yes "${@:2}"
    fi
}
