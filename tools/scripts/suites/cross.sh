#!/usr/bin/env bash
# Builds the runtime with each compiler, for each platform, and plays the scenes of tests/cross on
# each back end. All must print the pinned hashes. Arguments choose among the check_ functions.
#
# A build is dear, so each serves several ends: it is of the fused source, under an engine's flags.
source "$(dirname "$0")/../common.sh"
source tools/scripts/make.sh
source tools/scripts/node.sh

[[ $(uname -m) == x86_64 ]] || refuse "the cross suite needs an x86-64 host"

out=$PWD/build/cross
warnings=(-Wall -Wextra -Werror)

# link_scenes NAME COMPILER...: makes NAME.exe from NAME.o. The scenes' own arithmetic is exact.
link_scenes() {
    "${@:2}" -std=c11 -ffp-contract=off -I"$out" -Itests tests/cross/*.c "$out/$1.o" -lm \
        -o "$out/$1.exe"
}

# program NAME 'COMPILER' FLAG...
program() {
    # shellcheck disable=SC2086 # The compiler's words include its target.
    $2 "${warnings[@]}" "${@:3}" -c "$out/yure.c" -o "$out/$1.o" && link_scenes "$1" $2
}

# expect_same LABEL COMMAND...
expect_same() {
    "${@:2}" | tr -d '\r' >"$out/hashes" || fail "$1: the scenes did not finish"
    echo "played   $1"
    diff tests/cross/hashes.txt "$out/hashes" | sed -n 's/^> [0-9a-f]* /    differs in: /p' || status=1
}

# play LABEL 'BACK_END...' COMMAND...: runs each, the last in a host that flushes denormals.
play() {
    local simd
    for simd in ${2% *}; do expect_same "$1 $simd" "${@:3}" "$simd"; done
    expect_same "$1 ${2##* }, flush to zero" "${@:3}" "${2##* }" flush
}

# native COMPILER FLAG...
native() {
    program native "$@"
    play "$*:" "$x86_back_ends" "$out/native.exe"
}

# play_in_wine LABEL NAME. A console program needs only Wine's libraries, and not the 700 MB that
# wineboot would write.
play_in_wine() {
    need_packages wine wine64
    local -x WINEPREFIX=$out/wine WINEDEBUG=-all,err+all WINEDLLOVERRIDES=wineboot.exe=
    mkdir -p "$WINEPREFIX/drive_c/windows"
    ln -sfn /usr/lib/x86_64-linux-gnu/wine/x86_64-windows "$WINEPREFIX/drive_c/windows/system32"
    play "$1" "$x86_back_ends" wine "$out/$2.exe"
    wineserver --wait
}

# The build that we ship. Its scenes must call every function.
check_release() {
    local unused
    build release yure-scenes
    play release "$x86_back_ends" build/release/yure-scenes
    unused=$(comm -23 <(declared_functions include/yure/*.h) <({
        declared_functions include/yure/{config,fit}.h
        nm -uj build/release/objects/release/yure-scenes/*.o
    } | sort))
    [[ -z $unused ]] || fail "no scene in tests/cross calls: $(xargs <<<"$unused")"
}

check_gcc() {
    native gcc -x c++ -fno-exceptions -O2 -march=native -ffast-math
}

check_clang() {
    native clang -O2 -march=native -ffast-math
}

clang_cl() {
    need_packages gcc-mingw-w64-x86-64-win32
    clang --driver-mode=cl /O2 /fp:fast /W4 /WX /GS- /Zl -imsvc /usr/x86_64-w64-mingw32/include \
        -Itests -FIcross/mingw_as_msvc.h "$@" -- "$out/yure.c"
}

check_clang_cl_syntax() {
    clang_cl /Zs
    echo "accepted by clang-cl /fp:fast /W4"
}

check_clang_cl() {
    clang_cl /c -Fo"$out/clang-cl.o"
    link_scenes clang-cl x86_64-w64-mingw32-gcc -Wl,--defsym=__chkstk=___chkstk_ms,-u,___chkstk_ms
    play_in_wine "clang-cl /fp:fast:" clang-cl
}

check_arm64() {
    need_packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
    local qemu=(qemu-aarch64 -L /usr/aarch64-linux-gnu "$out/arm64.exe")
    program arm64 aarch64-linux-gnu-gcc -O2 -ffast-math
    expect_same "ARM64, gcc -ffast-math: neon, flush to zero" "${qemu[@]}" neon flush
}

check_wasm() {
    need_packages lld wasi-libc "libclang-rt-$(clang_version)-dev-wasm32"
    need_node
    program wasm "clang --target=wasm32-wasi" -O1 -msimd128
    for simd in scalar wasm; do
        expect_same "WebAssembly: $simd" node --no-warnings --experimental-wasi-unstable-preview1 \
            tests/cross/run_wasi.mjs "$out/wasm.exe" "$simd"
    done
}

# expect_refusal LABEL COMMAND...
expect_refusal() {
    local message
    message=$("${@:2}" 2>&1) && fail "$1 was not refused"
    [[ $message == *fast-math* ]] || fail "$1 failed unclearly: $message"
    echo "refused  $1"
}

# Clang for ARM64 is exact by default, and no pragma keeps it so under fast flags.
check_clang_arm64() {
    need_packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
    local clang="clang --target=aarch64-linux-gnu"
    local qemu=(qemu-aarch64 -L /usr/aarch64-linux-gnu "$out/arm64.exe")
    program arm64 "$clang" -O2
    play "ARM64, clang:" "scalar neon" "${qemu[@]}"
    expect_refusal "ARM64, clang -ffast-math" program arm64 "$clang" -ffast-math
    program arm64 "$clang" -O1 -ffp-contract=fast -Dalways_inline=
    expect_refusal "ARM64, clang -ffp-contract=fast" "${qemu[@]}"
}

check_mingw() {
    need_packages gcc-mingw-w64-x86-64-win32
    program mingw x86_64-w64-mingw32-gcc -O2
    play_in_wine MinGW: mingw
}

check_unoptimised() {
    native gcc
    native clang -x c++
}

check_more_flags() {
    native gcc -O3 -march=native -ffp-contract=fast
    native gcc -Ofast
    native clang -O3 -march=native -ffp-contract=fast
    native clang -x c++ -fno-exceptions -O2 -ffast-math -fhonor-infinities -fhonor-nans
}

checks=("$@")
(($#)) || checks=(release gcc clang clang_cl_syntax arm64 wasm)
for check in "${checks[@]}"; do
    declare -F "check_$check" >/dev/null || refuse "the cross suite has no check '$check';" \
        "choose among: $(compgen -A function check_ | cut -c 7- | xargs)"
done

x86_back_ends="scalar sse2"
if grep -qw avx2 /proc/cpuinfo; then
    x86_back_ends+=" avx2"
else
    say "SKIPPED: AVX2, which this processor lacks"
fi

need_build_packages g++ clang
rm -rf "$out"
tools/fuse.sh "$out" >/dev/null
status=0
for check in "${checks[@]}"; do "check_$check"; done
((status == 0)) || fail "the builds do not all give the same bits"
