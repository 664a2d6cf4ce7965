#!/bin/sh
# A map, and three tiny pictures whose pixels are stored without compression.
set -eu
printf 'type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n' >"$1/a.map"

base64 -d >"$1/palette.png" <<END
iVBORw0KGgoAAAANSUhEUgAAAAQAAAACAgMAAAACxpXwAAAADFBMVEUAAAD///8AgAAAAAB5PceZ
AAAABHRSTlP///8AQCqp9AAAAA9JREFUeAEBBAD7/wAbAFUAqgBxc4BKuQAAAABJRU5ErkJggg==
END

base64 -d >"$1/gray.png" <<END
iVBORw0KGgoAAAANSUhEUgAAAAIAAAACEAAAAAFwSr4tAAAAFklEQVR4AQELAPT/AAAAAP//AP//
AAAT9wP9zeaPWQAAAABJRU5ErkJggg==
END

base64 -d >"$1/color.png" <<END
iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAYAAAD0In+KAAAAFElEQVR4AQEJAPb/AADIAP8JCQmA
C00CY/paUXoAAAAASUVORK5CYII=
END
