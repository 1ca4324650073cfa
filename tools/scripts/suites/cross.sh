#!/usr/bin/env bash
# Builds the scenes of tests/cross with each compiler, for each platform, and runs them on each back
# end. All must print the pinned hashes. Arguments choose among the checks at the end of this file.
source "$(dirname "$0")/../common.sh"
source tools/scripts/make.sh
source tools/scripts/node.sh

[[ $(uname -m) == x86_64 ]] || refuse "the cross suite needs an x86-64 host"
need_packages gcc libc6-dev binutils clang libcglm-dev

out=$PWD/build/cross
rm -rf "$out"
mkdir -p "$out/include"
ln -s /usr/include/cglm "$out/include/cglm" # Other platforms must not see the rest of /usr/include.
includes=(-Iinclude -Iruntime -isystem "$out/include")
flags=(-std=c11 -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Werror "${includes[@]}")
runtime=(runtime/**/*.c)

# compile NAME SOURCES COMMAND...: compiles the array named SOURCES to $out/NAME/*.o.
compile() {
    local -n sources=$2
    mkdir -p "$out/$1"
    for file in "${sources[@]}"; do
        printf '%s\0' "$file" -o "$out/$1/${file//\//.}.o"
    done | xargs -0 -n 3 -P "$JOBS" "${@:3}" -c
}

# program NAME COMPILER FLAG...: builds $out/NAME/scenes.exe.
program() {
    # shellcheck disable=SC2034 # compile reads it by name.
    local all=("${runtime[@]}" tests/cross/*.c)
    compile "$1" all "${@:2}" "${flags[@]}" -Itests
    "${@:2}" "$out/$1"/*.o -lm -o "$out/$1/scenes.exe"
}

# expect_same LABEL COMMAND...
expect_same() {
    "${@:2}" | tr -d '\r' >"$out/hashes" || fail "$1: the scenes did not finish"
    echo "played            $1"
    diff tests/cross/hashes.txt "$out/hashes" | sed -n 's/^> [0-9a-f]* /    differs in: /p' || status=1
}

# run_back_ends NAME BACK_ENDS [LAUNCHER...]: runs each, also in a host that flushes denormals.
run_back_ends() {
    local simd
    for simd in $2; do
        expect_same "$1 $simd" "${@:3}" "$out/$1/scenes.exe" "$simd"
        expect_same "$1 $simd, flush to zero" "${@:3}" "$out/$1/scenes.exe" "$simd" flush
    done
}

x86_back_ends="scalar sse2"
if grep -qw avx2 /proc/cpuinfo; then
    x86_back_ends+=" avx2"
else
    say "SKIPPED: AVX2, which this processor lacks"
fi

# This one also shows that the scenes call every function.
run_reference() {
    local unused
    program gcc-O2 gcc -O2
    run_back_ends gcc-O2 "$x86_back_ends"
    unused=$(comm -23 <(declared_functions include/yure/*.h) \
        <({ declared_functions include/yure/{config,fit}.h && nm -uj "$out"/gcc-O2/tests.*.o; } | sort))
    [[ -z $unused ]] || fail "no scene in tests/cross calls: $(xargs <<<"$unused")"
}

check_native() {
    local compiler simd
    program clang-O2 clang -O2
    run_back_ends clang-O2 "$x86_back_ends"
    for compiler in gcc clang; do
        program "$compiler-O0" "$compiler" -O0
        for simd in $x86_back_ends; do
            expect_same "$compiler-O0 $simd" "$out/$compiler-O0/scenes.exe" "$simd"
        done
    done
}

# An engine's flags: every instruction of this processor, and fusing left at the compiler's default.
check_engine_flags() {
    compile engine runtime gcc -O3 -march=native "${includes[@]}"
    gcc "$out"/engine/*.o "$out"/gcc-O2/tests.*.o -lm -o "$out/engine/scenes.exe"
    run_back_ends engine "$x86_back_ends"
}

check_arm64() {
    need_packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
    program arm64 aarch64-linux-gnu-gcc -O2
    run_back_ends arm64 "scalar neon" qemu-aarch64 -L /usr/aarch64-linux-gnu
}

check_wasm() {
    need_packages lld wasi-libc "libclang-rt-$(clang_version)-dev-wasm32"
    need_node
    program wasm clang --target=wasm32-wasi -O2 -msimd128
    for simd in scalar wasm; do
        expect_same "wasm $simd" node --no-warnings --experimental-wasi-unstable-preview1 \
            tests/cross/run_wasi.mjs "$out/wasm/scenes.exe" "$simd"
    done
}

check_windows() {
    need_packages gcc-mingw-w64-x86-64-win32 wine wine64
    local -x WINEPREFIX=$PWD/build/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
    wineboot --init 2>/dev/null # It complains of the 32-bit half, which we do not need.
    program windows x86_64-w64-mingw32-gcc -O2
    run_back_ends windows "$x86_back_ends" wine
    wineserver --wait
}

check_clang_cl() {
    need_packages "clang-tools-$(clang_version)" mingw-w64-x86-64-dev binutils
    compile clang-cl runtime "clang-cl-$(clang_version)" /std:c11 /W4 /WX -Iinclude -Iruntime \
        -imsvc "$out/include" -imsvc /usr/x86_64-w64-mingw32/include \
        -Itests -FIcross/mingw_as_msvc.h
    # A back end that did not recognise the compiler would compile to nothing.
    for pair in 'sse2 mulps' 'avx2 vmulps.*ymm'; do
        objdump -d "$out/clang-cl/runtime.simd.${pair% *}.c.o" | grep "${pair#* }" >/dev/null ||
            fail "clang-cl left the ${pair% *} back end empty"
        echo "compiled          clang-cl ${pair% *}"
    done
}

check_fast_math() {
    local compiler message kernel=runtime/simd/scalar.c
    for compiler in gcc clang; do
        for option in -ffast-math -Ofast -ffinite-math-only -funsafe-math-optimizations; do
            message=$("$compiler" "${flags[@]}" "$option" -fsyntax-only "$kernel" 2>&1) &&
                fail "$compiler $option was not refused"
            [[ $message == *fast?math* ]] || fail "$compiler $option failed unclearly: $message"
            echo "refused           $compiler $option"
        done
    done
}

status=0
checks=("$@")
(($#)) || checks=(native engine_flags arm64 wasm windows clang_cl fast_math)
for check in "${checks[@]}"; do
    declare -F "check_$check" >/dev/null || refuse "the cross suite has no check '$check'"
done
run_reference
for check in "${checks[@]}"; do "check_$check"; done
((status == 0)) || fail "the builds do not all give the same bits"
