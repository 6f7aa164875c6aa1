#!/usr/bin/env bash
# Builds the Monado OpenXR runtime, with its simulated headset and controllers, for the VR test.
# Debian 12 or 13. It prints the runtime's manifest, which is where the test looks for it.
set -euo pipefail

home="${PONDLIGHT_MONADO:-${XDG_CACHE_HOME:-$HOME/.cache}/pondlight/monado}"
manifest="$home/build/openxr_monado-dev.json"
as_root=$([ "$(id -u)" = 0 ] || echo sudo)

install_tools() {
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        g++ cmake ninja-build pkg-config python3 xz-utils glslang-tools mesa-vulkan-drivers \
        libgl-dev libglx-dev libegl-dev libvulkan-dev libeigen3-dev libcjson-dev libstb-dev \
        libudev-dev libx11-xcb-dev libxcb-randr0-dev libxrandr-dev
}

# Debian 12 has no Monado, so take Debian 13's source from the mirror that this machine uses.
# apt keeps its lists for that in our folder, and the system's sources stay as they are.
fetch_source() {
    local mirror
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    mkdir -p "$home/apt/lists/partial" "$home/source"
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" \
        >"$home/apt/sources.list"
    local apart=(-qq -o "Dir::Etc::SourceList=$home/apt/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$home/apt/lists" -o "Dir::Cache=$home/apt")
    apt-get "${apart[@]}" update
    (cd "$home/apt" && apt-get "${apart[@]}" source --download-only monado)
    tar -xf "$home"/apt/monado_*.orig.tar.* -C "$home/source" --strip-components=1
    rm -r "$home/apt"
}

# With the service off, the runtime runs inside the program that uses it.
build() {
    local off=(BUILD_TESTING XRT_BUILD_SAMPLES XRT_FEATURE_{SERVICE,STEAMVR_PLUGIN}
        XRT_HAVE_{OPENCV,SDL2,GST,WAYLAND})
    mapfile -t -O "${#off[@]}" off < <(grep -o 'XRT_BUILD_DRIVER_[A-Z0-9_]\+' \
        "$home/source/CMakeLists.txt" | sort -u | grep -v 'SIMULATED$\|REMOTE$')
    off=("${off[@]/#/-D}")
    cmake -S "$home/source" -B "$home/build" -G Ninja -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_C_FLAGS=-O0 -DCMAKE_CXX_FLAGS=-O0 "${off[@]/%/=OFF}"
    ninja -C "$home/build" openxr_monado
}

if [ ! -f "$home/built" ]; then
    { install_tools; fetch_source; build; } >&2
    touch "$home/built"
fi
echo "$manifest"
