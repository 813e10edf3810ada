#!/usr/bin/env bash
# Sets up .venv and starts the lab on this machine only. Arguments go to `streamlit run`.
set -euo pipefail
cd "$(dirname "$0")"
source scripts/venv.sh
use_venv requirements.txt
exec python -m rlcore.cli "$@"
