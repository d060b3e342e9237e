# shellcheck shell=bash source=tests/support.sh
# One scene, one picture.
. tests/support.sh

test_renders_quietly_under_the_scene_s_name() {
    mkdir far
    write_scene "far/my café=1.rms"
    exits 0 rmrender "far/my café=1.rms"
    same "$(cat out err)" ""
    same "$(png_header "my café=1.png")" "800 600 8 2"
}

test_size_depth_and_alpha() {
    write_scene ball.rms
    rmrender ball.rms --size=33x21 --depth 16 --alpha -o new/folder/a.png
    same "$(png_header new/folder/a.png)" "33 21 16 6"
    same "$(find new -type f)" new/folder/a.png
}

test_declare_and_clock_reach_the_scene() {
    echo '#debug concat(Name, vstr(3, Place, ",", 0, 0), str(clock, 4, 1))' >a.rms
    exits 0 rmrender a.rms --check --declare 'Name="at "' --declare 'Place=<1, 2, 3> * 2' --clock 0.5
    same "$(cat err)" "at 2,4,6 0.5"
}

test_includes_are_found_in_each_place() {
    mkdir scenes lib plus env
    echo '#include "near.inc" #include "a.inc" #include "b.inc" #include "c.inc" #include "colors.inc" #debug str(Red.red, 0, 0)' >scenes/s.rms
    echo '#debug "n"' >scenes/near.inc
    echo '#include "sub/d.inc"' >lib/a.inc
    mkdir lib/sub
    echo '#include "e.inc"' >lib/sub/d.inc
    echo '#debug "a"' >lib/sub/e.inc
    echo '#debug "b"' >plus/b.inc
    echo '#debug "c"' >env/c.inc
    POVINC=nowhere:env exits 0 rmrender scenes/s.rms --check --include-dir lib +Lplus
    same "$(cat err)" nabc1
}

test_a_file_as_windows_saves_it_gives_the_same_picture() {
    write_scene ball.rms
    { printf '\xEF\xBB\xBF// caf\xE9\r\n'
   sed 's/$/\r/' ball.rms; } >windows.rms
    rmrender ball.rms windows.rms --size 40x30 --quiet
    cmp ball.png windows.png
    iconv -t UTF-16 ball.rms >wide.rms
    exits 3 rmrender wide.rms
    has err UTF-16
}

test_check_needs_no_opengl_and_rendering_names_the_package() {
    echo 'rainbow { angle 42 }' >rainbow.rms
    write_scene ball.rms
    export __EGL_VENDOR_LIBRARY_FILENAMES=/nowhere.json
    exits 0 rmrender rainbow.rms --check
    has err "warning: rmrender does not support rainbow yet"
    exits 5 rmrender ball.rms
    has err libegl-mesa0
    same "$(echo ./*.png)" "./*.png"
}

test_exit_codes() {
    write_scene ball.rms
    echo 'sphere {' >bad.rms
    exits 2 rmrender
    exits 2 rmrender ball.rms --sizes 1x1
    has err "'--sizes'"
    exits 2 rmrender ball.rms --size 0x10
    exits 2 rmrender ball.rms -o picture.jpg
    exits 3 rmrender bad.rms
    exits 4 rmrender missing.rms
    exits 4 rmrender ball.rms --size 8x8 -o ball.rms/a.png
    exits 4 rmrender ball.rms --size 8x8 -o /dev/full
}

test_a_failure_leaves_the_old_picture() {
    echo 'sphere {' >bad.rms
    echo old >bad.png
    exits 3 rmrender bad.rms
    same "$(cat bad.png)" old
}

test_the_picture_never_replaces_an_input() {
    write_scene ball.rms
    rmrender ball.rms --size 8x8 -o land.png
    cp land.png before.png
    echo 'height_field { png "land.png" }' >land.rms
    exits 2 rmrender land.rms
    cmp land.png before.png
}

test_allow_write() {
    mkdir work other
    cd work
    echo '#fopen F "../other/note" write #write (F, "hi")' >a.rms
    exits 4 rmrender a.rms --check
    exits 0 rmrender a.rms --check --allow-write ../other
    same "$(cat ../other/note)" hi
}

test_stats() {
    write_scene ball.rms
    exits 0 rmrender ball.rms --size 8x8 --stats
    has err "shadows"
    has err "device: "
    exits 0 rmrender ball.rms --size 8x8 --stats=json
    same "$(stat_of frames_rendered)" 1
}

test_the_manual_has_every_option_and_the_version() {
    local option
    for option in $(rmrender --help | grep -o '^  --[a-z-]*'); do
        has "$ROOT/man/rmrender.1" "${option//-/\\-}"
    done
    has "$ROOT/man/rmrender.1" "$(rmrender --version)"
}

run_tests
