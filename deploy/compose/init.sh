#!/bin/sh
# Writes .env and lodewright.yml beside docker-compose.yml. It leaves alone a file that is already there.
set -eu
cd "$(dirname "$0")/../.."

if [ ! -e lodewright.yml ]; then
  echo '# docs/reference/settings.md lists every setting. Keep secrets in .env.' >lodewright.yml
  # The containers' user may not be you.
  chmod 644 lodewright.yml
fi

if [ -e .env ]; then
  echo '.env is already there, and was left as it is.'
  exit
fi

umask 077
{
  for name in LODEWRIGHT_ADMIN_TOKEN POSTGRES_ADMIN_PASSWORD POSTGRES_PASSWORD RCON_PASSWORD NATS_PASSWORD_GATEWAY \
    NATS_PASSWORD_AGENT_ORCHESTRATOR NATS_PASSWORD_MEMORY NATS_PASSWORD_PROMPT_VOTE NATS_PASSWORD_MC_CONNECTOR_DEFAULT; do
    echo "$name=$(od -An -N24 -tx1 /dev/urandom | tr -d ' \n')"
  done
  cat <<'REST'

ANTHROPIC_API_KEY=

# For the profile paper. Set it to true only if you accept https://aka.ms/MinecraftEULA.
MINECRAFT_EULA=
MINECRAFT_OPS=

# For a server of your own.
# MINECRAFT_HOST=host.docker.internal
# MINECRAFT_FOLDER=/srv/minecraft
REST
} >.env
echo 'Wrote .env. Your admin token is its first line.'
