#!/bin/sh
# Matches against each bot, between two people and between two bots.
set -eu

for bot in $("$GRIDTOWN" rpsls --list | cut -d' ' -f1); do
    printf 'SRWL\nb=%s\nthrow R\n\nthrow W\n' "$bot" >"$1/$bot"
done
printf '\nb=human\nbest_of=3\nthrow R\nthrow S\n\nthrow P\n@\n8 2\n' >"$1/people"
printf 'PPLW\na=markov\nb=gambler\n\n\n@\n60 -1\n' >"$1/bots"
printf 'SRWx\n' >"$1/fault"
printf 'R\r\n W \n' >"$1/replies"
