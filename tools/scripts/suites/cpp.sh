#!/usr/bin/env bash
# Compiles yure.hpp and the manual's graph node as an engine does, and plays them.
source "$(dirname "$0")/../common.sh"
source tools/scripts/make.sh

need_build_packages g++ clang
build release yure-static yure-config-static
flags=(-Iinclude -Idocs/examples -fno-exceptions -fno-rtti -Wall -Wextra -Wpedantic -Wshadow -Werror)
clang++ -std=c++20 "${flags[@]}" -Wconversion -fsyntax-only -x c++ - <<<'#include "graph_node.hpp"'
g++ -std=c++11 "${flags[@]}" -fsanitize=address -pthread tests/cpp/graph_node.cpp \
    build/release/libyure{-config,}.a -o build/release/graph-node
build/release/graph-node
say "The graph node passed"
