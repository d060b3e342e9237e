# shellcheck shell=bash
# What the benchmarks share. It takes the program from the first argument, and moves to the folder
# where the pictures stay, to be looked at.
set -eu -o pipefail
# shellcheck disable=SC2034
program=$(realpath "$1")
shift
here=$(realpath "$(dirname "$0")")
mkdir -p "$here/../../build/benchmarks"
cd "$here/../../build/benchmarks"

# Prints the seconds and the peak kilobytes of a command.
measure() {
    /usr/bin/time -o usage -f '%e %M' "$@" >log 2>&1 || { cat log >&2; exit 1; }
    cat usage
}

# Of a file's three lines.
median() {
    sort -n "$1" | sed -n 2p
}
