# shellcheck shell=bash source=tests/support.sh
# --export-heightmap.
. tests/support.sh

LAND='terrain { perlin seed 4 resolution 129 size <300, 50, 200> }'

test_a_height_field_reads_the_same_land() {
    echo "$LAND" >land.rms
    __EGL_VENDOR_LIBRARY_FILENAMES=none exits 0 rmrender land.rms --export-heightmap maps/land.png
    same "$(files .) $(png_header maps/land.png)" "err land.rms maps out 129 129 16 0"
    lacks maps/land.png gAMA
    local low=0 high=50
    has err warning && read -r low _ high < <(sed 's/.* y = //' err)
    cat >back.rms <<SCENE
#declare Land = $LAND
#declare Copy = height_field { png "maps/land.png" translate <-0.5, 0, -0.5>
                               scale <300, ($high - $low) * 65536 / 65535, 200> translate $low * y }
#for (X, -150, 150, 300 / 32) #for (Z, -100, 100, 200 / 32)
  #if (abs(height_at(Land, X, Z) - height_at(Copy, X, Z)) > 50 / 65535) #error "they differ" #end
#end #end
object { Copy }
SCENE
    exits 0 rmrender back.rms --export-heightmap again.png
    cmp maps/land.png again.png
}

test_land_beyond_its_size_is_not_clipped() {
    echo 'terrain { diamond_square corners 1, 1, 1, 1 resolution 9 size 10 }' >tall.rms
    exits 0 rmrender tall.rms --export-heightmap tall.png
    has err "0 to 65535 in 'tall.png' is y = 0 to "
}

test_frames_and_pictures() {
    echo 'terrain { perlin seed frame_number resolution 9 }' >land.rms
    exits 0 rmrender land.rms --frames 2 --size 8x8 -o made/view.png --export-heightmap made/%02d.png
    same "$(files made)" "01.png 02.png view1.png view2.png"
    differ made/01.png made/02.png
}

test_refusals() {
    write_scene ball.rms
    exits 3 rmrender ball.rms --export-heightmap map.png
    has err "'ball.rms' places no terrain or height_field"
    exits 2 rmrender ball.rms --export-heightmap map.raw
    exits 2 rmrender ball.rms --export-heightmap map.png -o map.png
    echo "$LAND" >land.rms
    exits 0 rmrender land.rms --export-heightmap map.png
    echo 'height_field { png "map.png" }' >field.rms
    exits 2 rmrender field.rms --export-heightmap map.png
    has err "would overwrite a file that the scene reads"
    exits 4 rmrender land.rms --export-heightmap ball.rms/map.png
}

run_tests
