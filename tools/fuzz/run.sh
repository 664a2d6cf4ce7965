#!/bin/sh
# Runs one fuzzer. NAME.sh, if there is one, writes the first inputs into the folder that it is
# given, and NAME.dict lists words worth trying. The corpus grows from run to run.
set -eu

name=$1 build=$2 seconds=$3
corpus=$build/corpus/$name
log=$build/$name.log
mkdir -p "$corpus" "$build/finds"
[ ! -e "tools/fuzz/$name.sh" ] || "tools/fuzz/$name.sh" "$corpus"

set -- -max_total_time="$seconds" -timeout=30 -rss_limit_mb=4096 -max_len=16384 \
    -artifact_prefix="$build/finds/$name-"
[ ! -e "tools/fuzz/$name.dict" ] || set -- "$@" -dict="tools/fuzz/$name.dict"

echo "fuzz $name for $seconds s, see $log"
if ! "$build/tools/fuzz/$name" "$@" "$corpus" >"$log" 2>&1; then
    tail -n 60 "$log" >&2
    exit 1
fi
echo "fuzz $name: no finds. $(tail -n 1 "$log")"
