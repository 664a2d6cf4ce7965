# shellcheck shell=bash
# Bash completion for gridtown. It asks the program for its commands, options, choices and names.

# Offers those of the lines on standard input that begin with $typed.
_gridtown_offer() {
    local word
    while read -r word _; do
        [[ $word != "$typed"* ]] || COMPREPLY+=("$word")
    done
}

# Offers the folders, and the files whose names match an extended regular expression.
_gridtown_offer_files() {
    local path
    compopt -o filenames 2>/dev/null
    while IFS= read -r path; do
        COMPREPLY+=("$path")
    done < <(
        compgen -d -- "$typed"
        compgen -f -- "$typed" | grep -iE -- "$1"
    )
}

_gridtown_ask() {
    "$program" "$@" 2>/dev/null
}

# Takes the option's line of the help, such as "--stats F.csv  a row for each frame".
_gridtown_offer_values() {
    local option value meaning endings word
    read -r option value meaning <<<"$1"
    case $option:$value in
    *:*'|'*) _gridtown_offer <<<"${value//|/$'\n'}" ;;
    *:DIR) _gridtown_offer_files '^$' ;;
    *:F.*) _gridtown_offer_files "\\${value#F}\$" ;;
    *:F)
        endings=$(grep -oE ' \.[a-z0-9]+' <<<" $meaning" | tr -d ' .' | paste -s -d '|' -)
        _gridtown_offer_files "${endings:+\\.($endings)}\$"
        ;;
    --fair:*)
        _gridtown_offer < <(for word in "${COMP_WORDS[@]:2}"; do
            if [[ -f $word ]]; then cat -- "$word"; else _gridtown_ask show "$word"; fi
        done | sed -n 's/^ *param  *\([^ =]*\).*/\1/p')
        ;;
    --against:*) _gridtown_offer_operands '' ;;
    --bot:*)
        _gridtown_offer < <(_gridtown_ask rpsls --list && _gridtown_ask list | grep -E '^[^ ]+ +bot ')
        _gridtown_offer_files '\.script$'
        ;;
    --bots:*)
        _gridtown_offer < <(_gridtown_ask rpsls --list |
            CHOSEN=${typed%"${typed##*,}"} awk '{ print ENVIRON["CHOSEN"] $1 }')
        ;;
    esac
}

# Takes the command, or nothing for the one that plays.
_gridtown_offer_operands() {
    local kind endings
    case $1 in
    '') kind='.*' endings='town|dice|script|run|map|png|jpg|jpeg|osm' ;;
    dice) kind=dice endings=dice ;;
    sweep | distance) kind=scenario endings='town|map|png|jpg|jpeg|osm' ;;
    grade) kind=none endings=run ;;
    show) kind='.*' endings='map|png|jpg|jpeg|osm' ;;
    *) return ;;
    esac
    _gridtown_offer < <(_gridtown_ask list | grep -E "^[^ ]+ +$kind ")
    _gridtown_offer_files "\\.($endings)\$"
}

_gridtown() {
    local program=${1/#\~\//$HOME/} typed=$2 before=$3 help commands command options line
    COMPREPLY=()
    help=$(_gridtown_ask --help) || return
    commands=$(sed -n 's/^gridtown \([a-z][a-z-]*\).*/\1/p' <<<"$help")
    ((COMP_CWORD == 1)) || command=$(grep -xF -- "${COMP_WORDS[1]}" <<<"$commands")
    options=$(awk -v wanted="${command:-}" '
        /^gridtown / { command = $2 ~ /^[a-z]/ ? $2 : "" }
        /^  --/ && command == wanted { print substr($0, 3) }' <<<"$help")

    # Bash makes three words of --option=VALUE, and of KEY=VALUE.
    [[ $before != = ]] || before=${COMP_WORDS[COMP_CWORD - 2]}
    while IFS= read -r line; do
        if [[ $line == "$before "[!\ ]* ]]; then
            _gridtown_offer_values "$line"
            return 0
        fi
    done <<<"$options"

    if [[ $3 == = || ${COMP_WORDS[COMP_CWORD]} == = ]]; then
        return 0
    elif [[ $typed == -* ]]; then
        _gridtown_offer <<<"$options"$'\n--help\n--version'
    else
        ((COMP_CWORD > 1)) || _gridtown_offer <<<"$commands"
        _gridtown_offer_operands "${command:-}"
    fi
    return 0
}

complete -F _gridtown gridtown
