#!/bin/sh
# The two files as a release wrote them.
set -eu

cp tests/stored/format-2/data/progress tests/stored/format-2/data/unsaved/*/scenes "$1"
