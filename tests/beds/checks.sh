# What the checks inside a bed share.
# shellcheck shell=bash

check() { # DESCRIPTION COMMAND...: ends the bed at the first failure
    local said
    if said=$("${@:2}" 2>&1); then
        echo "ok    $1"
    else
        printf 'FAIL  %s\n%s\n' "$1" "$said"
        exit 1
    fi
}

not() { ! "$@"; }

within() { # SECONDS COMMAND...
    local deadline=$((SECONDS + $1))
    until "${@:2}"; do
        ((SECONDS < deadline)) || return 1
        sleep 0.2
    done
}
