#!/usr/bin/env bash
# Builds Yure and installs it under a prefix. No installed file names the prefix, so the folder
# can be moved or packaged afterwards.
source "$(dirname "$0")/scripts/common.sh"

usage="usage: tools/install.sh PREFIX, such as /usr/local or ~/.local"
case ${1:-} in
-h | --help) echo "$usage" && exit ;;
"" | -*) refuse "$usage" ;;
esac
(($# == 1)) || refuse "$usage"

prefix=$(absolute "$1")
version=$(version)
[[ $prefix != "$(pwd -P)" ]] || refuse "$prefix is the source folder; choose another prefix"
if ! mkdir -p "$prefix" 2>/dev/null || [[ ! -w $prefix ]]; then
    refuse "cannot write to the folder $prefix; choose another prefix, or run this with sudo"
fi

install_library() {
    local file=$1.so.$version soname=$1.so.${version%%.*}
    install -m 755 "build/release/$1.so" "$prefix/lib/$file"
    ln -sf "$file" "$prefix/lib/$soname"
    ln -sf "$soname" "$prefix/lib/$1.so"
}

# install_templates FOLDER FILE...
install_templates() {
    local file
    for file in "${@:2}"; do
        sed "s/@VERSION@/$version/g" "$file" |
            install -D -m 644 /dev/stdin "$prefix/$1/$(basename "$file")"
    done
}

tools/build.sh
install -D -m 755 -t "$prefix/bin" build/release/yure
install -D -m 644 -t "$prefix/include/yure" include/yure/*.h*
install -D -m 644 -t "$prefix/lib" build/release/libyure{,-config}.a
for library in libyure{,-config,-fit}; do install_library "$library"; done
install_templates lib/pkgconfig tools/scripts/package/*.pc
install_templates lib/cmake/yure tools/scripts/package/*.cmake
for file in LICENSE README* docs/**/*.*; do
    install -D -m 644 "$file" "$prefix/share/doc/yure/$file"
done

echo "Installed Yure $version in $prefix"
case $prefix in
/usr | /usr/local) echo "Run ldconfig as root, so that programs find the shared libraries." ;;
*) printf 'To use it: export PKG_CONFIG_PATH=%q LD_LIBRARY_PATH=%q\n' "$prefix"/lib{/pkgconfig,} ;;
esac
