#!/bin/sh
# Makes a Debian package of BINARY in FOLDER. It needs no root.
set -eu

if [ $# -ne 2 ]; then
    echo "usage: tools/package/deb.sh BINARY FOLDER" >&2
    exit 2
fi
. tools/package/common.sh

has dpkg-shlibdeps || fail "this needs Debian's dpkg-dev; 'make setup deb' installs it"

# A package must name an address. One that ends in .invalid is, by standard, nobody's.
maintainer="${DEBFULLNAME:-Gridtown} <${DEBEMAIL:-nobody@gridtown.invalid}>"
architecture=$(dpkg --print-architecture)
SOURCE_DATE_EPOCH=$(release_time)
export SOURCE_DATE_EPOCH

root=$scratch/debian/gridtown
doc=$root/usr/share/doc/gridtown
tools/package/stage.sh "$1" /usr "$root/usr"
strip --remove-section=.comment --remove-section=.note "$root/usr/bin/gridtown"
cat tools/package/copyright >"$doc/copyright"
cat >"$doc/changelog" <<END
gridtown ($version) unstable; urgency=medium

  * Gridtown $version.

 -- $maintainer  $(release_date '+%a, %d %b %Y %T +0000')
END
gzip -9n "$doc/changelog" "$root/usr/share/man/man1/gridtown.1"

# dpkg-shlibdeps wants to run in a source package, but an empty one will do.
mkdir "$root/DEBIAN"
: >"$scratch/debian/control"
libraries=$(cd "$scratch" && dpkg-shlibdeps -O "$root/usr/bin/gridtown")

# Counted as dpkg does, because du's answer depends on the file system.
kibibytes=$(find "$root/usr" -printf '%y %s\n' |
    awk '{ sum += $1 == "f" ? int(($2 + 1023) / 1024) : 1 } END { print sum }')

cat >"$root/DEBIAN/control" <<END
Package: gridtown
Version: $version
Architecture: $architecture
Maintainer: $maintainer
Installed-Size: $kibibytes
Depends: ${libraries#shlibs:Depends=}, fonts-inter | fonts-dejavu-core
Recommends: fonts-inter
Suggests: ffmpeg
Section: education
Priority: optional
Description: toy town with traffic and crowds, to watch and measure
 Gridtown simulates cars, buses, traffic lights and people on a grid, for
 teachers, students and tinkerers. Draw roads, rewind, and run experiments
 with or without a window.
 .
 Two games come with it: a dice lab that tells whether a game is fair, and
 rock-paper-scissors-lizard-Spock against bots that learn their opponent.
 .
 Only recording MP4 files needs ffmpeg.
END
(cd "$root" && files_in usr | xargs -d '\n' md5sum >DEBIAN/md5sums)

name=gridtown_${version}_$architecture.deb
dpkg-deb --root-owner-group -Zxz --build "$root" "$scratch/$name" >/dev/null
mkdir -p "$2"
mv "$scratch/$name" "$2"
echo "Wrote $2/$name."
