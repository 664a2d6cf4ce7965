#!/bin/sh
# Installs under $DESTDIR$PREFIX, or uninstalls. Installing keeps a list of the files and folders
# that it adds, so uninstalling removes just those, even from the sources of another version.
set -eu

case "${1:-}:$#" in
install:2 | uninstall:1) ;;
*)
    echo "usage: tools/package/install.sh install BINARY | uninstall" >&2
    exit 2
    ;;
esac
. tools/package/common.sh

case ${PREFIX:-} in
/*) prefix=${PREFIX%/} ;;
*) fail "PREFIX must be a path that begins with /, not '${PREFIX:-}'" ;;
esac
root=${DESTDIR:-}$prefix
list_folder=share/gridtown
list=$root/$list_folder/installed-files

# Tells the desktop which files Gridtown opens. Under DESTDIR, that is left to the package manager.
refresh_desktop() {
    [ -z "${DESTDIR:-}" ] || return 0
    if has update-mime-database && [ -d "$root/share/mime/packages" ]; then
        # Naming the folder in XDG_DATA_HOME spares the user a lecture on search paths.
        XDG_DATA_HOME=$root/share update-mime-database "$root/share/mime"
    fi
    if has update-desktop-database && [ -d "$root/share/applications" ]; then
        update-desktop-database -q "$root/share/applications"
    fi
}

# The desktop's indexes go too, where Gridtown was all that they were made for.
drop_unused_indexes() {
    if grep -qx share/mime/ "$list" && rmdir "$root/share/mime/packages" 2>/dev/null; then
        rm -rf "$root/share/mime"
    fi
    if [ "$(ls -A "$root/share/applications" 2>/dev/null)" = mimeinfo.cache ]; then
        rm "$root/share/applications/mimeinfo.cache"
    fi
}

remove_installed() {
    grep -v '/$' "$list" | while IFS= read -r file; do
        rm -f "$root/$file"
    done
    refresh_desktop
    drop_unused_indexes
    folders=$(grep '/$' "$list" | sort -r)
    rm "$list"
    printf '%s\n' "$folders" | while IFS= read -r folder; do
        # A folder that others have come to use stays.
        [ -z "$folder" ] || rmdir "$root/$folder" 2>/dev/null || true
    done
}

# Lists everything before it copies anything, so that a failed installation can be removed too.
add_staged() {
    mkdir -p "$stage/$list_folder"
    (cd "$stage" && find bin share -type d) | while IFS= read -r folder; do
        [ -d "$root/$folder" ] || echo "$folder/"
    done >"$scratch/folders"
    (cd "$stage" && files_in bin share) >"$scratch/files"
    mkdir -p "$root/$list_folder"
    sort "$scratch/folders" "$scratch/files" >"$list"
    while IFS= read -r file; do
        mkdir -p "$root/${file%/*}"
        case $file in
        bin/*) install -m 755 "$stage/$file" "$root/$file" ;;
        *) install -m 644 "$stage/$file" "$root/$file" ;;
        esac
    done <"$scratch/files"
    refresh_desktop
}

require_permission() {
    mkdir -p "$root/" 2>/dev/null && [ -w "$root/" ] && return
    fail "cannot write to $root/; use sudo, or a folder of your own: PREFIX=\"\$HOME/.local\""
}

if [ "$1" = install ]; then
    require_permission
    stage=$scratch/stage
    tools/package/stage.sh "$2" "$prefix" "$stage"
    [ ! -f "$list" ] || remove_installed
    add_staged
    printf 'Installed Gridtown %s in %s.\n' "$version" "${root:-/}"
elif [ -f "$list" ]; then
    require_permission
    remove_installed
    printf 'Removed Gridtown from %s.\n' "${root:-/}"
else
    printf 'Nothing to remove: "make install" has put no Gridtown in %s.\n' "${root:-/}"
fi
