#!/bin/sh
# Lays out in FOLDER all that belongs under PREFIX. `make install` and `make deb` both start here.
set -eu

if [ $# -ne 3 ]; then
    echo "usage: tools/package/stage.sh BINARY PREFIX FOLDER" >&2
    exit 2
fi
binary=$1 prefix=$2 folder=$3
. tools/package/common.sh

# put SOURCE PLACE
put() {
    mkdir -p "$folder/${2%/*}"
    cat "$1" >"$folder/$2"
}

# A path as a word of a desktop entry's Exec line, which is unescaped twice.
exec_word() {
    case $1 in
    *[!A-Za-z0-9/._-]*)
        printf '%s\n' "$1" | sed 's/["`$\\]/\\&/g; s/\\/&&/g; s/%/%%/g; s/.*/"&"/'
        ;;
    *) printf '%s\n' "$1" ;;
    esac
}

put "$binary" bin/gridtown
chmod 755 "$folder/bin/gridtown"

tools/package/man.sh "$binary" "$prefix" >"$scratch/man"
put "$scratch/man" share/man/man1/gridtown.1
put tools/package/completion.sh share/bash-completion/completions/gridtown

# The desktop's PATH may lack the prefix, so the entry names the program in full.
PROGRAM=$(exec_word "$prefix/bin/gridtown") awk '
    $1 == "Exec=gridtown" { $1 = "Exec=" ENVIRON["PROGRAM"] }
    { print }' assets/desktop/gridtown.desktop >"$scratch/entry"
put "$scratch/entry" share/applications/gridtown.desktop
put assets/desktop/gridtown.svg share/icons/hicolor/scalable/apps/gridtown.svg
put assets/desktop/gridtown.xml share/mime/packages/gridtown.xml

files_in README.md docs | while IFS= read -r page; do
    put "$page" "share/doc/gridtown/$page"
done
