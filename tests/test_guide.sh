# shellcheck shell=bash source=tests/support.sh
# The examples in docs/terrain.md.
. tests/support.sh

# A block marked "pov" is a whole scene, and one marked "pov continued" adds to the one before.
test_every_example_is_read_without_a_warning() {
    local guide=$ROOT/docs/terrain.md scenes scene
    awk '/^```/ { inside = /^```pov/; count += inside; if (!/continued/ && inside) text = ""; next }
         inside { text = text $0 "\n"; file = count ".rms"; printf "%s", text >file; close(file) }' "$guide"
    scenes=(*.rms)
    same ${#scenes[@]} "$(grep -c '^```pov' "$guide")"
    for scene in "${scenes[@]}"; do
        exits 0 rmrender "$scene" --check
        lacks err warning
    done
}

test_every_link_leads_to_a_file() {
    local link
    grep -o ']([^#)]\+' "$ROOT/docs/terrain.md" | cut -c3- >links
    while read -r link; do
        [ -f "$ROOT/docs/$link" ] || same "$link" "a file"
    done <links
}

run_tests
