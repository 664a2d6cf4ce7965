# shellcheck shell=sh
# What the packaging scripts share. They run in the project's top folder.

# Neither the caller's language nor the caller's umask may show in a package.
export LC_ALL=C
umask 022

fail() {
    echo "${0##*/}: $1" >&2
    exit 1
}

has() {
    command -v "$1" >/dev/null
}

version=$(sed -n 's/^#define GRIDTOWN_VERSION "\(.*\)"$/\1/p' src/run/version.h)
[ -n "$version" ] || fail "found no version in src/run/version.h"

# In seconds since 1970. A tarball has no commits, but each of its files bears this time.
release_time() {
    if [ -n "${SOURCE_DATE_EPOCH:-}" ]; then
        echo "$SOURCE_DATE_EPOCH"
    elif ! { [ -e .git ] && git log -1 --no-show-signature --format=%ct 2>/dev/null; }; then
        date -r Makefile +%s
    fi
}

# release_date FORMAT, by GNU's date or by BSD's.
release_date() {
    date -u -d "@$(release_time)" "$1" 2>/dev/null || date -u -r "$(release_time)" "$1"
}

# files_in PATH...: sorted, and without what editors and merges leave behind.
files_in() {
    find "$@" -name node_modules -prune -o \
        -type f ! -name '*~' ! -name '.*.sw?' ! -name '*.orig' ! -name '*.rej' -print | sort
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' HUP INT TERM
