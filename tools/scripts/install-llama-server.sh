#!/usr/bin/env bash
# Puts conda-forge's llama.cpp, for the long tests, into .llama-cpp or into LODEWRIGHT_LLAMA_CPP. It needs micromamba.
set -euo pipefail
folder=${LODEWRIGHT_LLAMA_CPP:-$(cd "$(dirname "$0")/../.." && pwd)/.llama-cpp}
[ ! -x "$folder/bin/llama-server" ] || exit 0

if ! command -v micromamba >/dev/null; then
  echo 'The test of llama.cpp gets its server from conda-forge. Install micromamba, then try again.' >&2
  exit 1
fi
micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge 'llama.cpp>=9222=cpu*'
