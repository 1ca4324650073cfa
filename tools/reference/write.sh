#!/usr/bin/env bash
# Writes the schema, the TypeScript types and the manual's tables again, from
# runtime/base/field_table.c and tools/config/rig/rig_format.c.
source "$(dirname "$0")/../scripts/common.sh"

tools/build.sh release yure-reference
build/release/yure-reference .
