#!/usr/bin/env bash
# Builds the playground and serves it to this computer alone, until Ctrl+C.
source "$(dirname "$0")/../scripts/common.sh"

usage="usage: tools/web/playground.sh [--port N]"
port= # By default the first that is free, from 8000.
case $#:${1:-} in
0:) ;;
1:-h | 1:--help) echo "$usage" && exit ;;
2:--port)
    [[ $2 =~ ^[1-9][0-9]{0,4}$ && $2 -le 65535 ]] || refuse "--port takes 1 to 65535, not '$2'"
    port=$2
    ;;
*) refuse "$usage" ;;
esac

tools/web/playground/build.sh
say "The playground is at the address below. Ctrl+C stops it."
exec tools/web/node_modules/.bin/esbuild --servedir=build/playground --serve="127.0.0.1:$port" \
    --watch=forever
