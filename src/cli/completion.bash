# Bash completion for rmrender.

_rmrender() {
    local program=$1 word=$2 previous=$3 kinds='rms|pov|ini' words='' file
    ((COMP_CWORD == 1)) && words='test compare'
    [ "${COMP_WORDS[1]}" = compare ] && kinds=png
    case $previous in
    -o | --output | --golden | --mask) kinds='png|ppm|tga' ;;
    --export-heightmap) kinds=png ;;
    --goldens | --report | --include-dir | --allow-write) kinds=/ ;;
    --depth) words='8 16' ;;
    esac
    [[ $word = -* ]] && words=$("$program" --help | grep -o '^  --[a-z-]*')

    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word" || true)
    while IFS= read -r file; do
        if [[ -d $file || ${file,,} =~ \.($kinds)$ ]]; then COMPREPLY+=("$file"); fi
    done < <(compgen -f -- "$word")
}

complete -o filenames -F _rmrender rmrender
