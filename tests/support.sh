# shellcheck shell=bash
# For suites that run the program. A suite defines functions named test_*, and ends with run_tests.
# Each runs in an empty folder of its own, and fails at the first command that does.

ROOT=$PWD
PATH=$BUILD:$PATH
export ROOT

run_tests() {
    local name output
    for name in $(compgen -A function test_); do
        output=$(
            exec 2>&1
            set -Eeu -o pipefail
            trap 'echo "failed at line $LINENO: $BASH_COMMAND"; tail -n 20 out err 2>/dev/null' ERR
            trap 'jobs -p | xargs -r kill 2>/dev/null' EXIT
            cd "$(mktemp -d)"
            "$name"
        )
        # shellcheck disable=SC2181 # as a condition, the subshell would ignore set -e
        if [ $? = 0 ]; then echo "ok - $name"; else printf 'not ok - %s\n# %s\n' "$name" "${output//$'\n'/$'\n# '}"; fi
    done
}

# exits STATUS COMMAND...: runs it, and leaves what it printed in the files out and err.
exits() {
    local status=0
    "${@:2}" >out 2>err || status=$?
    [ $status = "$1" ]
}

has() { grep -qF -- "$2" "$1"; }
lacks() { if has "$@"; then false; fi; }
differ() { if cmp -s "$1" "$2"; then false; else [ -f "$1" ] && [ -f "$2" ]; fi; }

same() {
    [ "$1" = "$2" ] || { echo "found '$1', expected '$2'" && false; }
}

# The visible files in a folder, on one line.
files() { (cd "$1" && echo *); }

# Width, height, depth and colour type.
png_header() {
    od -An -tu1 -j16 -N10 "$1" | awk '{ print $3 * 256 + $4, $7 * 256 + $8, $9, $10 }'
}

# ppm_pixel FILE X Y
ppm_pixel() {
    local width
    width=$(sed -n '2{s/ .*//p;q}' "$1")
    od -An -tu1 -j$(($(head -n 3 "$1" | wc -c) + 3 * ($3 * width + $2))) -N3 "$1" | xargs
}

# A number from the --stats=json in the file out.
stat_of() { python3 -c 'import json, sys; print(json.load(open("out"))[sys.argv[1]])' "$1"; }

# Waits for a command to succeed, for a minute at most.
eventually() {
    local tries
    for ((tries = 0; tries < 1200; tries++)); do
        "$@" 2>/dev/null && return
        sleep 0.05
    done
    false
}

# write_scene FILE: a ball that rolls with the clock. Shade may be declared first.
write_scene() {
    cat >"$1" <<'SCENE'
#ifndef (Shade) #declare Shade = 1; #end
camera { location <0, 2, -5> look_at 0 }
light_source { <3, 6, -4> rgb 1 }
plane { y, -1 pigment { rgb 0.7 } }
sphere { <2 * clock - 1, 0, 0>, 1 pigment { rgb <Shade, 0.2, 0.1> } }
SCENE
}
