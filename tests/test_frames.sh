# shellcheck shell=bash source=tests/support.sh
# Frame sequences.
. tests/support.sh

SMALL=(--size 48x36 --quiet)

# A moving camera over things that are kept between frames, one of which starts to move half way.
write_flight() {
    cat >fly.rms <<'SCENE'
camera { location <6 * sin(3 * clock), 3, -6 * cos(3 * clock)> look_at 0 }
light_source { <8, 9, -4> rgb 0.7 }
light_source { <0, 1.5, 0> rgb 0.4 }
#default { pigment { rgb 0.8 } }
terrain { perlin resolution 65 size <9, 1, 9> translate -0.5 * y }
torus { 1, 0.3 translate <2, 1, 0> }
mesh {
  #for (I, 0, 99) triangle { y, vrotate(x, 3.6 * I * y), vrotate(x, 3.6 * (I + 1) * y) } #end
  translate <-2, 0.5 + max(clock - 0.5, 0), 0>
}
SCENE
}

test_names_and_progress_lines() {
    write_scene ball.rms
    exits 0 rmrender ball.rms --frames 3 --size 8x8 -o 'frames/100%%s_%04d.png'
    same "$(files frames)" "100%s_0001.png 100%s_0002.png 100%s_0003.png"
    same "$(tail -n 1 err)" "3/3 frames/100%s_0003.png"
    exits 0 rmrender ball.rms --frames 10 --only 9-99 "${SMALL[@]}" -o 'plain/%n%s.png'
    same "$(files plain) $(cat err)" "%n%s09.png %n%s10.png "
}

test_time_as_the_scene_sees_it() {
    echo '#debug concat(vstr(5, <frame_number, clock, clock_delta, final_frame, clock_on>, " ", 0, 2), ";")' >t.rms
    exits 0 rmrender t.rms --check --quiet --frames 3
    same "$(cat err)" "1.00 0.00 0.50 3.00 1.00;2.00 0.50 0.50 3.00 1.00;3.00 1.00 0.50 3.00 1.00;"
    exits 0 rmrender t.rms --check --quiet --frames 4 --cyclic --clock -2:2 --only 4
    same "$(cat err)" "4.00 1.00 1.00 5.00 1.00;"
    exits 2 rmrender t.rms --check --frames 4 --only 5-6
    exits 2 rmrender t.rms --check --only 1
}

test_a_frame_has_the_same_bytes_however_it_is_rendered() {
    write_flight
    local options=(fly.rms --size 160x120 --quiet) frame
    rmrender "${options[@]}" --frames 9 -o all/%d.png
    for frame in 2 5 8; do
        rmrender "${options[@]}" --frames 9 --only $frame -o one/%d.png
        cmp all/$frame.png one/$frame.png
    done
    rmrender "${options[@]}" --clock 0.375 -o still.png
    cmp all/4.png still.png
    LP_NUM_THREADS=5 rmrender "${options[@]}" --frames 9 --shard 2/2 -o many/%d.png
    LP_NUM_THREADS=0 taskset -c 0 rmrender "${options[@]}" --frames 9 --shard 1/2 -o many/%d.png
    diff -r -x '.*' all many
    differ all/1.png all/2.png
}

test_shards_under_gnu_parallel() {
    write_scene ball.rms
    rmrender ball.rms --frames 7 "${SMALL[@]}" -o all/%04d.png
    HOME=$PWD parallel rmrender ball.rms --frames 7 "${SMALL[@]}" --shard '{}/4' -o frames/%04d.png ::: 1 2 3 4
    diff -r -x '.*' all frames
    exits 0 rmrender ball.rms --frames 7 "${SMALL[@]}" -o frames/%04d.png --resume --stats=json
    same "$(stat_of frames_skipped)" 7
}

# Open country is drawn with one sample, and painted beside its shadows unless it is being timed.
test_a_frame_of_a_flight_is_the_same_alone() {
    rmrender "$ROOT/scenes/flight.rms" --frames 1000 --only 520-524 --size 160x90 --quiet -o all/
    taskset -c 0 rmrender "$ROOT/scenes/flight.rms" --frames 1000 --only 523-523 --size 160x90 --stats -o one/ 2>err
    cmp all/flight0523.png one/flight0523.png
    differ all/flight0523.png all/flight0524.png
}

test_what_does_not_change_is_kept() {
    write_flight
    # A terrain is meshed for each view, but a small height field is not.
    sed -i 's/^terrain.*/height_field { function 65, 65 { x * y } scale <9, 1, 9> translate -<4, 1, 4> }/' fly.rms
    exits 0 rmrender fly.rms --frames 40 --only 1-10 --size 160x120 --stats=json -o f/
    same "$(stat_of files_scanned) $(stat_of shapes_read) $(stat_of shapes_recalled)" "1 2 27"
    [ "$(stat_of meshes_prepared)" -le 4 ]
    [ "$(stat_of shadow_pages_kept)" -gt "$(stat_of shadow_pages_drawn)" ]
}

test_a_mesh_that_changes_is_read_again() {
    echo 'triangle { 0, x, Height() * y texture { Paint } }' >faces.inc
    cat >m.rms <<'SCENE'
camera { location <0.5, 0.5, -2> }
#macro Height() (frame_number < 3 ? 0.5 : 1) #end
#macro Shape() mesh { #include "faces.inc" } #end
#declare Paint = texture { pigment { rgb (frame_number < 2 ? x : y) } finish { ambient 1 } }
Shape()
SCENE
    sed 's/#macro Height.*/#macro Height() 1 #end/' m.rms >n.rms
    rmrender m.rms n.rms --frames 4 "${SMALL[@]}"
    differ m1.png m2.png
    differ m2.png m3.png
    differ n1.png n2.png
    cmp m4.png n4.png
}

test_memory_stays_flat() {
    write_flight
    echo '#fopen F "s.inc" write #write (F, "#declare N", frame_number, " = 1;") #fclose F #include "s.inc"' >>fly.rms
    echo 'terrain { perlin resolution 33 size 1 seed frame_number }' >>fly.rms
    rmrender fly.rms --frames 3 --size 16x12 --quiet -o - >/dev/null # compiling shaders takes memory
    exits 0 rmrender fly.rms --frames 100 --size 16x12 --quiet --stats=json -o /dev/null
    local few
    few=$(stat_of peak_megabytes)
    exits 0 rmrender fly.rms --frames 1000 --size 16x12 --quiet --stats=json -o /dev/null
    [ "$(stat_of peak_megabytes)" -le $((few + 16)) ]
}

test_frames_pass_state_through_files_and_pictures() {
    cat >s.rms <<'SCENE'
#declare Total = 0;
#if (frame_number > 1)
  #fopen In "total.txt" read #read (In, Total)
  height_field { png concat("s", str(frame_number - 1, 0, 0), ".png") }
#end
#fopen Out "total.txt" write #write (Out, Total + frame_number) #fclose Out
SCENE
    rmrender s.rms --frames 6 "${SMALL[@]}"
    same "$(cat total.txt)" 21
}

# resumes SKIPPED [OPTION]...
resumes() {
    exits 0 rmrender scene.rms --frames 4 "${SMALL[@]}" -o f/%d.png --resume --stats=json "${@:2}"
    same "$(stat_of frames_skipped) $(stat_of frames_rendered)" "$1 $((4 - $1))"
}

test_resume_renders_only_what_is_missing_or_stale() {
    write_scene ball.inc
    rmrender ball.inc --size 8x8 -o land.png
    echo '#include "ball.inc" #if (frame_number = 4) height_field { png "land.png" } #end' >scene.rms
    rmrender scene.rms --frames 4 --only 1-2 "${SMALL[@]}" -o f/%d.png
    resumes 2
    touch scene.rms ball.inc land.png
    resumes 4
    rm f/1.png
    echo broken >f/2.png
    resumes 2
    rmrender ball.inc --size 9x9 -o land.png
    resumes 3
    echo 'background { rgb 1 }' >>ball.inc
    resumes 0
    echo 'box { 0, 1 }' >>scene.rms
    resumes 0
    resumes 0 --declare Shade=0
    resumes 0 --declare Shade=0 -A
    resumes 4 --declare Shade=0 -A
}

interrupt_with() {
    write_scene ball.rms
    rmrender ball.rms --frames 5000 --size 320x240 --quiet -o f/%04d.png &
    eventually test -f f/0005.png
    kill -"$1" $!
    local status=0 picture
    wait $! || status=$?
    same "$status" $((128 + $(kill -l "$1")))
    for picture in f/*.png; do rmrender compare --quiet "$picture" "$picture"; done
}

test_an_interrupt_leaves_only_whole_pictures() {
    set -m # without job control, the shell starts background commands deaf to SIGINT
    interrupt_with INT
    same "$(find f -name '*.tmp')" ""
}

test_kill_9_leaves_only_whole_pictures() {
    interrupt_with KILL
}

test_a_full_disk_leaves_no_partial_picture() {
    write_scene ball.rms
    mkdir f
    echo old >f/1.png
    (ulimit -f 2
   exits 4 rmrender ball.rms --frames 3 --size 320x240 -o f/%d.png)
    has err "cannot write 'f/1.png'"
    same "$(find f -type f) $(cat f/1.png)" "f/1.png old"
}

test_an_error_names_its_frame_and_keeps_those_before() {
    write_scene ball.rms
    echo '#if (frame_number = 3) #error "stop" #end' >>ball.rms
    exits 3 rmrender ball.rms --frames 5 "${SMALL[@]}" -o f/
    has err "in frame 3 of ball.rms"
    same "$(files f)" "ball1.png ball2.png"
}

test_streaming() {
    write_scene ball.rms
    rmrender ball.rms --frames 5 "${SMALL[@]}" -o f/%d.png
    local name
    for name in - /dev/stdout; do
        rmrender ball.rms --frames 5 "${SMALL[@]}" --stats=json -o $name 2>err | cmp - <(cat f/[1-5].png)
        has err '"frames_rendered": 5'
    done
}

test_a_terminal_gets_a_bar_with_the_time_left() {
    write_scene ball.rms
    script -qec "rmrender ball.rms --frames 3 --size 8x8" out >/dev/null
    grep -qE '\[#+-+\] 1/3, 0:00:[0-9]{2} left' out
    exits 2 script -qec "rmrender ball.rms -o -" /dev/null
}

test_many_scenes() {
    write_scene a.rms
    write_scene c.rms
    echo 'sphere {' >b.rms
    exits 3 rmrender a.rms b.rms c.rms "${SMALL[@]}" -o pictures/
    same "$(files pictures)" "a.png c.png"
    exits 2 rmrender a.rms c.rms -o one.png
}

rounds_are() { [ "$(grep -c watching err)" = "$1" ]; }

test_watch_follows_what_was_read_and_survives_errors() {
    echo '#include "part.inc"' >scene.rms
    echo 'Width=8' >size.ini
    rmrender scene.rms size.ini +H8 --watch 2>err &
    eventually rounds_are 1
    has err "cannot find 'part.inc'"
    write_scene part.inc
    eventually rounds_are 2
    cp scene.png first.png
    echo 'sphere {' >>part.inc
    eventually rounds_are 3
    write_scene saved
    echo 'background { rgb 1 }' >>saved
    mv saved part.inc
    eventually rounds_are 4
    differ first.png scene.png
    echo 'Width=9' >size.ini
    eventually rounds_are 5
    same "$(png_header scene.png)" "9 8 8 2"
}

run_tests
