# Sourced by run.sh and test.sh: `use_venv FILE` makes .venv, installs FILE when it has changed, and activates it.
use_venv() {
    local python="${PYTHON:-python3}" stamp=".venv/installed-$1"
    if [ ! -x .venv/bin/pip ]; then
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11) and "MC-TD Lab needs Python 3.11 or later. Set PYTHON to one.")'
        "$python" -m venv .venv
    fi
    if ! cat requirements*.txt | cmp -s - "$stamp"; then
        echo "Installing the packages in $1 into .venv"
        .venv/bin/python -m pip install --quiet --disable-pip-version-check -r "$1"
        cat requirements*.txt > "$stamp"
    fi
    export PATH="$PWD/.venv/bin:$PATH"
}
