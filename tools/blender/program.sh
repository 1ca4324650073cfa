# shellcheck shell=bash
# Sourced after common.sh by scripts that run Blender.
source tools/scripts/unstable.sh

blender_cache=${YURE_BLENDER_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/yure/blender}

# Blender finds its scripts and Python by its own place, for which it takes the loader's.
# shellcheck disable=SC2016 # The launcher expands it.
write_blender_launcher() {
    write_launcher "$1" blender \
        'export BLENDER_SYSTEM_RESOURCES="$root/usr/share/blender" PYTHONHOME="$root/usr"' \
        --python-use-system-env
}

# current_blender: prints $BLENDER, or else the unstable suite's. Fails if it cannot be had.
# The exporters need numpy, and Blender's own start-up the other two.
current_blender() {
    local program=${BLENDER:-$blender_cache/debian/blender}
    [[ ${BLENDER:-} ]] ||
        unpack_unstable "$blender_cache" write_blender_launcher blender python3-{numpy,cattr,requests} &&
        "$program" --version &>/dev/null && echo "$program"
}

# debian_blender: prints the oldest that the add-on supports, which is Debian 12's.
debian_blender() {
    need_packages blender python3-numpy
    command -v blender
}

# run_blender PROGRAM HOME ARGUMENT...: away from the user's own settings, Python and screen.
run_blender() {
    local screen=()
    if [[ $3 != --background ]]; then
        need_packages xvfb xauth libgl1-mesa-dri
        screen=(xvfb-run --auto-servernum --server-args='-screen 0 1280x1000x24')
    fi
    mkdir -p "$2"
    PATH=/usr/bin:$PATH BLENDER_USER_CONFIG=$PWD/$2 BLENDER_USER_SCRIPTS=$PWD/$2 \
        BLENDER_USER_EXTENSIONS=$PWD/$2 PYTHONPYCACHEPREFIX=$PWD/build/blender/bytecode \
        WAYLAND_DISPLAY='' timeout 900 "${screen[@]}" "$1" --factory-startup -noaudio \
        --python-exit-code 1 "${@:3}"
}
