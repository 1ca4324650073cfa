#!/usr/bin/env bash
# Builds the tool and the libraries into build/CONFIGURATION.
source "$(dirname "$0")/scripts/common.sh"
source tools/scripts/make.sh

usage="usage: tools/build.sh [release|debug|sanitize|coverage] [PROJECT...]"
configuration=${1:-release}
case $configuration in
release | debug | sanitize | coverage) ;;
-h | --help) echo "$usage" && exit ;;
*) refuse "there is no configuration '$configuration'; $usage" ;;
esac

projects=("${@:2}")
((${#projects[@]})) || projects=(yure yure-{static,shared} yure-config-{static,shared} yure-fit-shared)

need_build_packages
say "Building build/$configuration"
build "$configuration" "${projects[@]}"
