#!/usr/bin/env bash
# Runs the C# bindings on Mono: their layouts, the pinned hashes, and that a frame makes no garbage.
source "$(dirname "$0")/../common.sh"

need_packages mono-mcs mono-runtime libmono-system-{core,numerics}4.0-cil
package=$(tools/dotnet/build.sh)
libraries=("$package"/*/)
out=build/dotnet/tests
mkdir -p "$out"

mcs -unsafe -warnaserror -warn:4 -target:library -r:System.Numerics "$package"/*.cs -out:"$out/Yure.dll"
mcs -warnaserror -r:"$out/Yure.dll" tests/dotnet/*.cs -out:"$out/Tests.exe"
gcc -shared -fPIC -ffp-contract=off -Iinclude -Itests tests/dotnet/scenes.c \
    tests/cross/{character,rig_scenes,strand_scenes}.c -L"${libraries[0]}" -lyure_native -lm \
    -o "$out/libscenes.so"
LD_LIBRARY_PATH=${libraries[0]}:$out mono "$out/Tests.exe" tests/cross/hashes.txt "$out/layouts.c"
(($(wc -l <"$out/layouts.c") > 300)) || fail "too few members were laid out"
gcc -fsyntax-only -Iinclude -include yure/yure.h -include yure/config.h "$out/layouts.c"
say "The C# bindings passed"
