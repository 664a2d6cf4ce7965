#!/bin/sh
# Prints the man page: gridtown.1.in, with the commands and options that `gridtown --help` names.
set -eu

if [ $# -ne 2 ]; then
    echo "usage: tools/package/man.sh BINARY PREFIX" >&2
    exit 2
fi
. tools/package/common.sh

"$1" --help >"$scratch/help"

# In the help, a command's line is followed by its summary and then by a line for each option.
VERSION=$version DATE=$(release_date +%Y-%m-%d) MANUAL=$2/share/doc/gridtown/README.md awk '
    function escaped(text,    result, i, letter) {
        for (i = 1; i <= length(text); i++) {
            letter = substr(text, i, 1)
            result = result (letter == "\\" ? "\\e" : letter == "-" ? "\\-" : letter)
        }
        return "\\&" result
    }
    # What is typed as it stands is bold, and what stands for something else is italic.
    function styled(text,    result, words, count, i, font) {
        count = split(text, words, " ")
        for (i = 1; i <= count; i++) {
            font = words[i] == "|" ? "R" : words[i] ~ /[A-Z]/ ? "I" : "B"
            result = result (i > 1 ? " " : "") "\\f" font escaped(words[i]) "\\fR"
        }
        return result
    }
    function after(words,    text) {
        for (text = $0; words > 0; words--) sub(/^ *[^ ]+ */, "", text)
        return text
    }
    function add(part, text) { parts[part] = parts[part] text "\n" }

    NR == FNR {
        if (/^gridtown( |$)/) {
            add("@SYNOPSIS@", styled($0) "\n.br")
            command = $0
        } else if (/^  --/) {
            words = /^  --[^ ]+ [^ ]/ ? 2 : 1
            add("@COMMANDS@", ".TP\n" styled(words == 2 ? $1 " " $2 : $1))
            add("@COMMANDS@", escaped(after(words)))
            options++
        } else if (/^  [^ ]/ && command) {
            add("@COMMANDS@", ".SS " escaped(command) "\n" escaped(substr($0, 3)))
            command = ""
        }
        next
    }
    $0 == "@MANUAL@" { print "\\fI" escaped(ENVIRON["MANUAL"]) "\\fR"; next }
    $0 in parts { printf "%s", parts[$0]; next }
    { sub(/@VERSION@/, ENVIRON["VERSION"]); sub(/@DATE@/, ENVIRON["DATE"]); print }
    END { exit !options }
' "$scratch/help" tools/package/gridtown.1.in || fail "cannot make out the options in '$1 --help'"
