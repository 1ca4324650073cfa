/// The CSV that `simulate` writes and `compare --csv` reads.
#ifndef YURE_CLI_PLAY_RECORDING_FORMAT_H
#define YURE_CLI_PLAY_RECORDING_FORMAT_H

#include "formats/io/memory.h"

#define RECORDING_HEADER "frame,time,steps,bone,x,y,z,qx,qy,qz,qw"

/// A bone's name as a cell: quoted where needed, and behind an apostrophe if a spreadsheet would
/// take it for a formula.
const char *recording_name_cell(asset_pool *pool, const char *name);

/// The name in an unquoted cell, without that apostrophe.
const char *recording_cell_name(const char *cell);

#endif
