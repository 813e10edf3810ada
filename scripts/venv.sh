# Sourced by run.sh and test.sh: `use_venv FILE` makes .venv, installs FILE when it has changed, and activates it.
NEEDS="MC-TD Lab needs Python 3.11 to 3.15, on Linux (glibc 2.28 or later) or an Apple-silicon Mac (macOS 12 or later).
NumPy and numba come ready built only for those."

has_wheels() {
    "$1" -c 'import platform, sys
on_intel_mac = (platform.system(), platform.machine()) == ("Darwin", "x86_64")
sys.exit(on_intel_mac or not (3, 11) <= sys.version_info < (3, 16))' 2>/dev/null
}

make_venv() {
    local python candidates=(python3 python3.{15,14,13,12,11})
    for python in "${PYTHON:-${candidates[@]}}"; do
        if has_wheels "$python"; then
            "$python" -m venv --clear .venv
            return
        fi
    done
    printf '%s\n' "$NEEDS" "Found $("${PYTHON:-python3}" -V 2>&1) on $(uname -sm). Set PYTHON to one that fits." >&2
    exit 1
}

use_venv() {
    local stamp=".venv/installed-$1"
    if [ ! -x .venv/bin/pip ] || ! has_wheels .venv/bin/python; then
        make_venv
    fi
    if ! cat requirements*.txt | cmp -s - "$stamp"; then
        echo "Installing the packages in $1 into .venv"
        # A build from source would take many minutes, and then fail for want of LLVM.
        if ! .venv/bin/python -m pip install --quiet --disable-pip-version-check --only-binary :all: -r "$1"; then
            printf '%s\n' "" "Installing failed: check the network, and that this machine fits." "$NEEDS" >&2
            exit 1
        fi
        cat requirements*.txt > "$stamp"
    fi
    export PATH="$PWD/.venv/bin:$PATH"
}
