# shellcheck shell=bash source=tests/support.sh
# Installing and packaging.
. tests/support.sh

make_here() { MAKEFLAGS='' make -s -C "$ROOT" BUILD="$(realpath --relative-to="$ROOT" "$BUILD")" "$@"; }

# Far from the checkout, and with nothing of it on the PATH.
renders_with() {
    mkdir far
    (cd far
    write_scene ball.rms
    PATH=/usr/bin:/bin "$1" ball.rms --size 16x12)
    same "$(png_header far/ball.png)" "16 12 8 2"
}

test_install_and_uninstall() {
    make_here install DESTDIR="$PWD/st age" PREFIX=/opt/r
    same "$(cd "st age/opt/r"
    find . -type f | sort | xargs)" \
        "./bin/rmrender ./share/bash-completion/completions/rmrender ./share/doc/rmrender/compatibility.md ./share/doc/rmrender/terrain.md ./share/man/man1/rmrender.1 ./share/man/man5/rmrender-scene.5"
    renders_with "$PWD/st age/opt/r/bin/rmrender"
    make_here uninstall DESTDIR="$PWD/st age" PREFIX=/opt/r
    same "$(find "st age" -type f)" ""
}

test_the_debian_package() {
    make_here deb
    dpkg-deb --field "$BUILD"/rmrender_*.deb Depends >depends
    has depends libisal
    has depends libegl-mesa0
    dpkg-deb --extract "$BUILD"/rmrender_*.deb root
    renders_with "$PWD/root/usr/bin/rmrender"
}

test_the_source_archive_builds_and_installs_from_a_clone() {
    make_here dist
    tar -xf "$BUILD"/rmrender-*.tar.gz
    mv rmrender-* origin
    (cd origin
   git init -q
   git add .
   git -c user.name=test -c user.email= commit -qm test)
    git clone -q "file://$PWD/origin" clone
    MAKEFLAGS='' make -s -j"$(nproc)" -C clone install BUILD=build CFLAGS=-O0 PREFIX="$PWD/prefix"
    rm -rf origin clone
    renders_with "$PWD/prefix/bin/rmrender"
}

test_make_names_a_missing_package() {
    exits 2 make_here packages CPPFLAGS=-nostdinc
    has err "install libpng-dev"
}

completions_of() {
    COMP_WORDS=(rmrender "$@") COMP_CWORD=$#
    _rmrender rmrender "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" 2>/dev/null
    printf '%s\n' "${COMPREPLY[@]}" | sort | paste -sd,
}

test_bash_completion() {
    # shellcheck source=src/cli/completion.bash
    . "$ROOT/src/cli/completion.bash"
    touch "t one.rms" t.png t.txt
    same "$(completions_of --gold)" --golden,--goldens
    same "$(completions_of t)" "t one.rms,test"
    same "$(completions_of compare t)" t.png
}

run_tests
