#!/bin/sh
# Installs what is missing to play, to run the tests too, or to run the lint checks too;
# or to build the page, or to test it too.
# It changes nothing, and needs no root, when nothing is missing.
set -eu

case "${1:-}" in
play | test | lint | web | test-web) purpose=$1 ;;
*)
    echo "usage: tools/setup.sh play|test|lint|web|test-web" >&2
    exit 2
    ;;
esac

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

has() {
    command -v "$1" >/dev/null
}

# links HEADER FLAGS...
links() {
    printf '#include <%s>\nint main(void) { return 0; }\n' "$1" >"$scratch/probe.c"
    shift
    ${CC:-cc} -o "$scratch/probe" "$scratch/probe.c" "$@"
}

has_giflib() {
    # giflib has no pkg-config file. The Makefile finds it in the usual places or beside SDL.
    # shellcheck disable=SC2046 # the flags are several words
    links gif_lib.h $(pkg-config --cflags --libs-only-L sdl2) -lgif
}

has_font() {
    { fc-list --format '%{file}\n' || find /usr/share/fonts /usr/local/share/fonts; } |
        grep -E '/(Inter([-.]|Variable)|DejaVuSans\.)[^/]*$'
}

lists_font() {
    fc-list "$1" | grep .
}

# Tests compile the locale into a folder of their own. Other systems come with it.
has_german_locale() {
    if has localedef && [ "$(uname)" = Linux ]; then
        test -f /usr/share/i18n/locales/de_DE
    else
        locale -a | grep '^de_DE'
    fi
}

# need NAME APT DNF PACMAN BREW PROBE...: notes the packages if the probe fails.
need() {
    name=$1
    case $manager in
    dnf) package=$3 ;;
    pacman) package=$4 ;;
    brew) package=$5 ;;
    *) package=$2 ;;
    esac
    shift 5
    if ! "$@" >/dev/null 2>&1; then
        missing="${missing:+$missing, }$name"
        packages="$packages${package:+ $package}"
    fi
}

# Where gnulib and the licenses are, tools/web/rules.mk knows only for Debian and Ubuntu.
find_missing_for_web() {
    need make make make make make has make
    need Emscripten emscripten emscripten emscripten emscripten has emcc
    need Binaryen binaryen binaryen binaryen binaryen has wasm-opt
    need Node.js nodejs nodejs nodejs node has node
    need mini-gmp gnulib gnulib-devel "" "" test -f "${MINI_GMP:-/usr/share/gnulib/lib}/mini-gmp.c"
    [ "$purpose" != web ] || return 0

    need npm npm npm npm node has npm
    need Chromium chromium chromium chromium chromium has chromium
    need Firefox firefox-esr firefox firefox firefox eval "has firefox-esr || has firefox"
    need clang-tidy clang-tidy clang-tools-extra clang llvm has clang-tidy
}

find_missing() {
    missing=
    packages=
    case $purpose in
    *web) find_missing_for_web ;;
    esac
    [ "$purpose" != web ] || return 0

    need "a C compiler" "gcc libc6-dev" gcc gcc gcc links stdio.h
    need make make make make make has make
    need pkg-config pkg-config pkgconf-pkg-config pkgconf pkgconf has pkg-config
    need "SDL 2.0.10 or later" libsdl2-dev "pkgconfig(sdl2)" sdl2 sdl2 \
        pkg-config --atleast-version=2.0.10 sdl2
    need "SDL2_ttf 2.0.18 or later" libsdl2-ttf-dev SDL2_ttf-devel sdl2_ttf sdl2_ttf \
        pkg-config --atleast-version=2.0.18 SDL2_ttf
    need fontconfig libfontconfig-dev fontconfig-devel fontconfig fontconfig \
        pkg-config --exists fontconfig
    need libpng libpng-dev libpng-devel libpng libpng pkg-config --exists libpng
    need libjpeg libjpeg-dev libjpeg-turbo-devel libjpeg-turbo jpeg-turbo \
        pkg-config --exists libjpeg
    need Expat libexpat1-dev expat-devel expat expat pkg-config --exists expat
    need GMP libgmp-dev gmp-devel gmp gmp pkg-config --exists gmp
    need "a font" "fontconfig $apt_font" rsms-inter-fonts inter-font font-inter has_font
    case $purpose in
    play | test-web) return 0 ;;
    esac

    need Check check check-devel check check pkg-config --exists check
    need giflib libgif-dev giflib-devel giflib giflib has_giflib
    need Xvfb xvfb xorg-x11-server-Xvfb xorg-server-xvfb xorg-server has Xvfb
    need xdotool xdotool xdotool xdotool xdotool has xdotool
    need setxkbmap x11-xkb-utils setxkbmap xorg-setxkbmap setxkbmap has setxkbmap
    need xclip xclip xclip xclip xclip has xclip
    need gettext gettext gettext gettext gettext has xgettext
    need Python python3 python3 python python has python3
    need "GNU parallel" parallel parallel parallel parallel eval "parallel --version | grep GNU"
    need ffmpeg ffmpeg ffmpeg-free ffmpeg ffmpeg eval "has ffmpeg && has ffprobe"
    need "a German locale" locales glibc-locale-source glibc "" has_german_locale
    need "DejaVu Sans Condensed" "fontconfig fonts-dejavu-extra" dejavu-sans-fonts ttf-dejavu \
        font-dejavu lists_font "DejaVu Sans Condensed"
    need "a variable font" fonts-karla google-noto-sans-vf-fonts inter-font font-karla \
        lists_font :variable=true:slant=0
    need groff groff-base groff-base groff groff has groff
    need desktop-file-utils desktop-file-utils desktop-file-utils desktop-file-utils \
        desktop-file-utils has desktop-file-validate
    need shared-mime-info shared-mime-info shared-mime-info shared-mime-info shared-mime-info \
        has update-mime-database
    if [ "$manager" = apt-get ]; then
        need dpkg-dev dpkg-dev "" "" "" has dpkg-shlibdeps
    fi
    [ "$purpose" != test ] || return 0

    need clang clang clang clang llvm has clang
    need clang-format clang-format clang-tools-extra clang clang-format has clang-format
    need clang-tidy clang-tidy clang-tools-extra clang llvm has clang-tidy
    need shellcheck shellcheck ShellCheck shellcheck shellcheck has shellcheck
    need "the sanitizer runtimes" "$apt_sanitizers" "libasan libubsan compiler-rt" compiler-rt llvm \
        links stdio.h -fsanitize=address,undefined
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    else
        has sudo && sudo "$@"
    fi
}

# shellcheck disable=SC2086 # $packages is a list of words
install_packages() {
    case $manager in
    apt-get)
        # One unreachable source fails the update, though the others may have all we need.
        as_root apt-get update -qq || true
        if ! apt-cache show "$apt_font" >/dev/null 2>&1; then
            apt_font=fonts-dejavu-core
            find_missing
        fi
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends $packages
        ;;
    dnf) as_root dnf install -y $packages ;;
    pacman) as_root pacman -S --needed --noconfirm $packages ;;
    brew) brew install $packages ;;
    esac
}

give_up() {
    echo "setup: $1" >&2
    echo "Missing: $missing." >&2
    echo "Have these packages installed (names for ${manager:-Debian}), then try again:" >&2
    echo " $packages" >&2
    exit 1
}

for manager in apt-get dnf pacman brew ""; do
    if has "$manager"; then
        break
    fi
done
apt_font=fonts-inter
case "${CC:-cc}" in
*clang*) apt_sanitizers=libclang-rt-dev ;;
*) apt_sanitizers=gcc ;; # which brings its own
esac

find_missing
[ -n "$missing" ] || exit 0
[ -n "$manager" ] || give_up "found none of apt-get, dnf, pacman and brew."

echo "Installing with $manager: $missing."
if [ "$manager" != apt-get ]; then
    echo "Note: this script is untried with $manager."
fi
install_packages || give_up "could not install with $manager; it may need root, sudo or a network."
find_missing
[ -z "$missing" ] || give_up "something is still not found after installing, or this system's version is too old; check PATH and CC."
