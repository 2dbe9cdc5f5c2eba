#!/usr/bin/env bash
# Puts the programs of `npm run check:deploy` into .deploy-tools, or into LODEWRIGHT_DEPLOY_TOOLS. It needs micromamba
# and apt-get, but no root.
set -euo pipefail
folder=${LODEWRIGHT_DEPLOY_TOOLS:-$(cd "$(dirname "$0")/../.." && pwd)/.deploy-tools}
[ ! -x "$folder/bin/promtool" ] || exit 0

if ! command -v micromamba >/dev/null; then
  echo 'The deployment check gets its programs from conda-forge. Install micromamba, then try again.' >&2
  exit 1
fi
micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge \
  nodejs=24 kubernetes-helm=4 kubernetes-server=1.34 kubernetes-client=1.34 etcd docker-compose actionlint shellcheck

# conda-forge has no promtool. The system's package is only unpacked, since installing it starts a server.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p lists/partial cache
apt=(apt-get -qq -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update
"${apt[@]}" download prometheus
# Newer releases have it in a package of its own.
"${apt[@]}" download promtool 2>/dev/null || true
for package in *.deb; do dpkg-deb --extract "$package" files; done
cp files/usr/bin/{prometheus,promtool} "$folder/bin"
