# shellcheck shell=bash source=tests/support.sh
# In place of povray. Names, numbers and colours here are those that POV-Ray 3.7.0.10 gives.
. tests/support.sh

write_grey() {
    echo '#version 3.7; global_settings { assumed_gamma 1 } background { rgb 0.2 }' >"$1"
}

test_switches_in_any_case_and_with_either_sign() {
    write_grey "my scène.pov"
    rmrender '+I"my scène.pov"' '-Oout put=1' +w20 -H10.9 +a0.3 +AM2 +R3 -J +UA +D +P -V +Q9 +WT2 +fn16 -GA
    same "$(png_header "out put=1.png")" "20 10 16 6"
    rmrender "-Imy scène" width=4 "HEIGHT = 5" Display=True
    same "$(png_header "my scène.png")" "4 5 8 2"
}

test_an_ini_file_as_exporters_write_it() {
    mkdir job
    write_grey "job/my atoms.pov"
    printf '%s\r\n' $'\xEF\xBB\xBFInput_File_Name=my atoms.pov ; the scene' 'Output_to_File=True' 'Output_File_Type=N' \
        'Output_Alpha=on' '; if you adjust Height, and width, you must preserve the ratio' 'Width =80' 'Height=48.77' \
        'Antialias=True' 'Antialias_Threshold=0.1' 'Pause_When_Done=True +D' 'Library_Path="a;b"' >job/atoms.ini
    exits 0 rmrender job/atoms.ini
    same "$(png_header "my atoms.png") $(cat err)" "80 48 8 6 "
}

test_sections_and_nesting() {
    write_grey a.pov
    printf 'Width=5 Height=6\n[Big one]\n+W7 more.ini\n[Other]\nWidth=9\n' >s.ini
    echo 'Height=8' >more.ini
    rmrender a.pov s.ini
    same "$(png_header a.png)" "5 6 8 2"
    rmrender a.pov 's[big ONE]'
    same "$(png_header a.png)" "7 8 8 2"
    rmrender a.pov 's.ini[Other]' +H2
    same "$(png_header a.png)" "9 2 8 2"
    exits 2 rmrender a.pov 's.ini[None]'
    echo 'loop.ini' >loop.ini
    exits 2 rmrender a.pov loop.ini
}

test_unknown_options_are_named() {
    write_grey a.pov
    exits 2 rmrender a.pov +ZZ3
    has err "'+ZZ3'"
    printf '\nWidht=3\n' >a.ini
    exits 2 rmrender a.pov a.ini
    has err "a.ini:2: unknown option 'Widht'"
    exits 2 rmrender a.pov +FJ
    exits 2 rmrender a.pov Field_Render=on
}

test_commands_are_never_run() {
    write_grey a.pov
    echo 'Post_Scene_Command=touch -c ran; touch ran' >a.ini
    exits 0 rmrender a.pov a.ini +W4 +H4 'Pre_Frame_Command=touch ran'
    same "$(grep -c 'never runs commands' err)" 2
    [ ! -e ran ]
}

test_output_types_and_names() {
    write_grey a.pov
    mkdir o
    rmrender a.pov +W4 +H4 +FP +Oo/
    rmrender a.pov +W4 +H4 +FT +Oo/b.x
    rmrender a.pov +W4 +H4 -F +Oo/none
    same "$(files o)" "a.ppm b.x.tga"
    same "$(ppm_pixel o/a.ppm 0 0)" "124 124 124"
    rmrender a.pov +W4 +H4 +FP +O- | cmp - o/a.ppm
    rmrender a.pov +W4 +H4 +FP File_Gamma=2
    same "$(ppm_pixel a.ppm 0 0)" "114 114 114"
}

test_regions() {
    write_grey a.pov
    rmrender a.pov +W8 +H8 +FP +SC3 +EC6 +SR0.25 +ER0.8
    same "$(ppm_pixel a.ppm 2 2), $(ppm_pixel a.ppm 5 5)" "124 124 124, 124 124 124"
    same "$(ppm_pixel a.ppm 1 2), $(ppm_pixel a.ppm 2 1), $(ppm_pixel a.ppm 6 5), $(ppm_pixel a.ppm 5 6)" "0 0 0, 0 0 0, 0 0 0, 0 0 0"
    write_scene ball.rms
    rmrender ball.rms +W64 +H48 -o whole.ppm
    rmrender ball.rms +W64 +H48 +SC20 +SR20 -o part.ppm
    same "$(ppm_pixel part.ppm 24 23)" "$(ppm_pixel whole.ppm 24 23)"
}

test_frames_clocks_and_subsets() {
    echo '#debug concat(str(clock, 0, 2), " ")' >a.pov
    exits 0 rmrender a.pov +W2 +H2 +KFI8 +KFF11 +SF9 +EF10 +Oo --quiet
    same "$(cat err)$(echo o*.png)" "0.33 0.67 o09.png o10.png"
    exits 0 rmrender a.pov -F +W2 +H2 +KFF3 +KC +KI1 +KF2 --quiet
    same "$(cat err)" "1.00 1.33 1.67 "
    exits 0 rmrender a.pov --check Initial_Frame=0 Final_Frame=5 +SF0.3 +EF0.7 +STP2 --quiet
    same "$(cat err)" "0.20 0.60 "
}

test_declare_header_and_version() {
    echo '#debug str(A + B + version, 0, 1)' >a.pov
    echo '#declare B = 10 * A;' >head.inc
    exits 0 rmrender a.pov --check Declare=A=2 +HIhead.inc +MV3.5
    same "$(cat err)" 25.5
}

test_quality() {
    cat >q.pov <<'SCENE'
camera { location 5 * y look_at 0 }
light_source { 10 * y rgb 1 }
box { <-1, 6, -1>, <1, 7, 1> }
plane { y, 0 pigment { rgb x quick_color rgb y } finish { ambient 0.2 diffuse 0.6 } }
SCENE
    local quality expected=([0]="0 255 0" [3]="0 204 0" [5]="0 51 0" [9]="51 0 0")
    for quality in "${!expected[@]}"; do
        rmrender q.pov +W9 +H9 +FP "+Q$quality"
        same "$(ppm_pixel q.ppm 4 4)" "${expected[quality]}"
    done
}

test_under_the_name_povray() {
    write_grey a.pov
    ln -s "$BUILD/rmrender" povray
    echo '+W6 +H3' >povray.ini
    PATH=$PWD:$PATH povray a.pov
    same "$(png_header a.png)" "6 3 8 2"
}

run_tests
