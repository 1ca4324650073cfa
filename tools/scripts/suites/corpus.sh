#!/usr/bin/env bash
# Runs the whole corpus of skirts, capes and long hair, and prints its figures.
source "$(dirname "$0")/../common.sh"
source tools/scripts/make.sh

YURE_WHOLE_CORPUS=1 run_criterion release --filter 'corpus/*'
