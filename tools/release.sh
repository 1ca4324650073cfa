#!/usr/bin/env bash
# Packs the last commit as yure-VERSION.tar.gz, with its SHA-256, and prints the archive's path.
# The same commit always gives the same bytes.
source "$(dirname "$0")/scripts/common.sh"

usage="usage: tools/release.sh [FOLDER], by default build"
case ${1:-} in
-h | --help) echo "$usage" && exit ;;
-*) refuse "$usage" ;;
esac

need_packages git
[[ -e .git ]] || refuse "$PWD is not a git clone; make the archive from one"
git diff --quiet HEAD || refuse "there are uncommitted changes; commit or stash them first"

folder=$(absolute "${1:-$PWD/build}")
name=yure-$(version)
mkdir -p "$folder"
git archive --prefix="$name/" --output="$folder/$name.tar.gz" HEAD
(cd "$folder" && sha256sum "$name.tar.gz" >"$name.tar.gz.sha256")
echo "$folder/$name.tar.gz"
