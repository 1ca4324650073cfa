#!/usr/bin/env bash
# Gathers all that a release offers in one folder, each file with its SHA-256. It prints the path of
# the source archive, whose bytes depend only on the commit.
source "$(dirname "$0")/scripts/common.sh"

usage="usage: tools/release.sh [--source-only] [FOLDER], by default build"
source_only=false
if [[ ${1:-} == --source-only ]]; then
    source_only=true
    shift
fi
case ${1:-} in
-h | --help) echo "$usage" && exit ;;
-*) refuse "$usage" ;;
esac
(($# <= 1)) || refuse "$usage"

need_packages git
[[ -e .git ]] || refuse "$PWD is not a git clone; make the release from one"
git diff --quiet HEAD || refuse "there are uncommitted changes; commit or stash them first"

folder=$(absolute "${1:-$PWD/build}")
version=$(version)
work=build/release-files
rm -rf "$work"
mkdir -p "$folder" "$work"

pack_fused() {
    need_packages zip
    tools/fuse.sh "$work/yure-fused-$version"
    (cd "$work" && zip -qrmX "yure-fused-$version.zip" "yure-fused-$version")
}

pack_npm() {
    source tools/scripts/node.sh
    need_npm_packages tools/web
    (cd tools/web && npm pack --silent --pack-destination "../../$work")
}

git archive --prefix="yure-$version/" --output="$work/yure-$version.tar.gz" HEAD
if ! $source_only; then
    {
        pack_fused
        pack_npm
        # The first compiles Yure for each desktop, and the others use its objects.
        tools/godot/build.sh --all
        tools/blender/build.sh
        tools/dotnet/build.sh --all
    } >&2
    for binding in godot blender dotnet; do
        cp "build/$binding/yure-$binding-$version.zip" "$work"
    done
fi

for file in "$work"/*; do
    mv "$file" "$folder"
    (cd "$folder" && sha256sum "${file##*/}" >"${file##*/}.sha256")
    say "Wrote $folder/${file##*/}"
done
echo "$folder/yure-$version.tar.gz"
