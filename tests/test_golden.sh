# shellcheck shell=bash source=tests/support.sh
# Golden images: the commands, and the project's own.
. tests/support.sh

test_the_project_s_scenes_match_their_goldens() {
    (cd "$ROOT"
   rmrender test scenes --goldens tests/goldens)
}

test_golden_from_missing_to_passing() {
    write_scene ball.rms
    exits 1 rmrender ball.rms --golden ref.png --size 64x48 --alpha
    has out "there is no golden at ref.png"
    exits 0 rmrender ball.rms --golden ref.png --size 64x48 --alpha --update
    exits 0 rmrender ball.rms --golden ref.png --exact # its size and alpha come from the golden
    same "$(echo ./*.png)" ./ref.png
}

test_a_failure_says_where_and_how_to_accept() {
    write_scene ball.rms
    local golden="it's \$(a) \"ref\".png"
    rmrender ball.rms --size 64x48 -o "$golden"
    exits 1 rmrender ball.rms --golden "$golden" --declare Shade=0
    grep -qE 'pixels differ.*worst at x 2[0-9], y 2[0-9]' out
    has out "spot "
    same "$(png_header "${golden%.png}.diff.png")" "64 48 8 2"
    sh -c "$(sed -n 's/ *to accept: //p' out)"
    exits 0 rmrender ball.rms --golden "$golden" --declare Shade=0
    same "$(echo ./*.png)" "./$golden"
}

test_the_picture_never_replaces_its_golden() {
    write_scene ball.rms
    rmrender ball.rms --size 8x8 -o ref.png
    exits 2 rmrender ball.rms --golden ref.png -o ./ref.png --declare Shade=0
    exits 0 rmrender ball.rms --golden ref.png --exact
}

test_compare() {
    write_scene ball.rms
    rmrender ball.rms --size 64x48 -o a.png
    rmrender ball.rms --size 64x48 -o deep.png --depth 16
    rmrender ball.rms --size 64x48 -o b.png --declare Shade=0.9
    rmrender ball.rms --size 64x47 -o short.png
    echo 'background { rgb 1 }' >white.rms
    rmrender white.rms --size 64x48
    exits 0 rmrender compare a.png deep.png
    exits 1 rmrender compare a.png deep.png --exact
    exits 1 rmrender compare a.png b.png
    [ -f b.diff.png ]
    exits 0 rmrender compare a.png b.png --tolerance 20
    exits 0 rmrender compare a.png b.png --mask white.png
    exits 1 rmrender compare a.png short.png
    has out "the golden is 64 x 48, and the picture is 64 x 47"
    exits 4 rmrender compare a.png ball.rms
    exits 4 rmrender compare none.png a.png
    exits 2 rmrender compare a.png
}

write_suite() {
    mkdir -p suite/deep
    write_scene suite/one.rms
    write_scene suite/deep/two.pov
    write_scene suite/roll.rms
    printf 'Final_Frame=3\n' >suite/roll.ini
    rmrender test suite --size 48x36 --update >/dev/null
}

test_a_suite_with_an_animation() {
    write_suite
    same "$(files suite)" "deep one.png one.rms roll.ini roll.rms roll_0001.png roll_0002.png roll_0003.png"
    exits 0 rmrender test suite
    same "$(tail -n 1 out)" "5 passed, 0 failed"
    rm suite/roll.ini # then its goldens give the number of frames
    cp suite/roll_0001.png suite/roll_0002.png
    rm suite/one.png
    exits 1 rmrender test suite --quiet
    has out "FAIL    suite/roll.rms, frame 2"
    has out "FAIL    suite/one.rms"
    lacks out two.pov
    same "$(tail -n 1 out)" "3 passed, 2 failed"
}

test_update_rewrites_only_what_fails() {
    write_suite
    touch -d 2001-01-01 suite/*.png suite/deep/*.png
    touch -d 2002-01-01 mark
    echo 'box { 0, 1 pigment { rgb y } }' >>suite/one.rms
    exits 0 rmrender test suite --update
    same "$(find suite -name '*.png' -newer mark)" suite/one.png
}

test_a_broken_scene_does_not_stop_the_rest() {
    write_suite
    echo 'sphere {' >suite/deep/two.pov
    exits 3 rmrender test suite
    has err "two.pov:1:1: error:"
    same "$(tail -n 1 out)" "4 passed, 1 failed"
    mkdir empty
    exits 2 rmrender test empty
}

test_reports_keep_names_as_text() {
    write_suite
    write_scene "suite/<img src=x onerror=alert(1)>&'\"$(printf '\001\377')é.rms"
    echo 'box { 0, 1 pigment { rgb y } }' >>suite/roll.rms
    exits 1 rmrender test suite --size 48x36 --report report
    lacks report/index.html "<img src=x"
    has report/index.html "&#60;img src=x"
    same "$(grep -c 'data:image/png;base64,iVBOR' report/index.html)" 10
    same "$(grep -oE '<h2>|<li>' report/index.html | uniq | xargs)" "<h2> <li>"
    lacks report/index.html "http"
    python3 - <<'PYTHON'
import base64, re, xml.etree.ElementTree as tree
suite = tree.parse("report/junit.xml").find("testsuite")
assert (suite.get("tests"), suite.get("failures"), len(suite.findall("testcase/failure"))) == ("6", "4", 4)
assert suite[0].get("name") == "suite/<img src=x onerror=alert(1)>&'\"\ufffd\ufffd\xe9.rms"
pictures = re.findall('base64,([^"]*)', open("report/index.html", encoding="utf-8").read())
assert open("suite/roll_0002.png", "rb").read() in [base64.b64decode(p, validate=True) for p in pictures]
PYTHON
}

run_tests
