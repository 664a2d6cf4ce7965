#!/bin/sh
# asyncify.sh FOLDER OBJECT...: rewrites runtime.wasm in FOLDER, which was linked from these objects,
# as gridtown.wasm, in which jobs can pause.
set -eu
export LC_ALL=C

# A job pauses by unwinding its stack (src/platform/web/threads.c). Any function that may be on that
# stack is rewritten for this, and gets slower. All count as such but those in these folders, where
# speed matters, and where tools/layers.sh sees to it that nothing asks whether it is canceled.
never_pausing="src/base src/world src/view src/rpsls"

folder=$1
shift

nm="$(em-config LLVM_ROOT)/llvm-nm$(sed -n 's/.*clang\(-[0-9]*\)$/\1/p' "$folder/compiler")"

# functions FILE...: the names of those that are defined there.
functions() {
    "$nm" --defined-only "$@" | awk '$2 ~ /^[Tt]$/ { print $3 }' | sort -u
}

# Static functions may share a name, so a name counts only if no other folder has it too.
pattern="/($(echo "$never_pausing" | tr ' ' '|'))/|/mini-gmp\.o$"
# shellcheck disable=SC2046 # lists of files
{
    functions $(printf '%s\n' "$@" | grep -E "$pattern") >"$folder/fast.txt"
    functions $(printf '%s\n' "$@" | grep -Ev "$pattern") >"$folder/others.txt"
}
wasm-opt --quiet --all-features --nm "$folder/runtime.wasm" | awk '{ print $1 }' | sort -u |
    comm -12 - "$folder/fast.txt" | comm -23 - "$folder/others.txt" |
    paste -s -d , - | tr -d '\n' >"$folder/never-pausing.txt"

# Packing leaves out the runs of zeros, of which the first value of a large struct has many.
wasm-opt --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext \
    -g --optimize-level=1 --memory-packing --asyncify --pass-arg=asyncify-ignore-imports \
    --pass-arg="asyncify-removelist@@$folder/never-pausing.txt" \
    -o "$folder/gridtown.wasm" "$folder/runtime.wasm"
