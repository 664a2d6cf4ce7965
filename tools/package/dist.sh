#!/bin/sh
# Packs the sources into FOLDER. The same files and release time give the same bytes.
set -eu

if [ $# -ne 1 ]; then
    echo "usage: tools/package/dist.sh FOLDER" >&2
    exit 2
fi
. tools/package/common.sh

tar --version | grep -q GNU || fail "this needs GNU tar"

name=gridtown-$version
files_in Makefile README.md .ci .clang-format .clang-tidy .gitattributes .gitignore \
    assets docs src tests tools >"$scratch/files"
tar --create --file "$scratch/$name.tar" --format=ustar --transform "s,^,$name/," \
    --mtime "@$(release_time)" --owner=0 --group=0 --numeric-owner --mode=u+w,go=rX,a-s \
    --hard-dereference --verbatim-files-from --files-from "$scratch/files"
gzip -9n "$scratch/$name.tar"

mkdir -p "$1"
mv "$scratch/$name.tar.gz" "$1"
echo "Wrote $1/$name.tar.gz."
