#!/bin/sh
# `speed-cabinet` on an installed cabinet. Commands that work on the service's home run as the
# service's user: they see what the game sees, and leave no file that it cannot write.
program=/opt/speed-cabinet/current/bin/speed-cabinet

uses_service_home() {
    [ -z "$SPEED_CABINET_HOME" ] || return 1
    case $1 in
    config) shift && shift $(($# > 0)) ;;
    doctor | records) shift ;;
    *) return 1 ;;
    esac
    # A file that the caller names is the caller's, and may be closed to the service's user.
    for word in "$@"; do
        case $word in
        --c* | -h | --help | [!-]*) return 1 ;;
        esac
    done
}

if uses_service_home "$@" && [ "$(id -un)" != speed-cabinet ]; then
    cd /
    [ "$(id -u)" != 0 ] || exec /usr/sbin/runuser -u speed-cabinet -- "$program" "$@"
    exec sudo -u speed-cabinet -- "$program" "$@"
fi
exec "$program" "$@"
