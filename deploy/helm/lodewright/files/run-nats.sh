#!/bin/sh
# Usage: run-nats.sh INPUT_FOLDER WORK_FOLDER
# Runs nats-server, and has it reload when its settings, a password or its certificate changes. So a new server's
# connector gets its user with no restart.
set -eu
input=$1
settings=$2/nats.conf
umask 077

assemble() {
  sed -n 's/.*password: [$]\(nats-[a-z0-9-]*\).*/\1/p' "$input/users.conf" | while read -r key; do
    password=$(cat "$input/$key") || password=''
    case $password in
      '' | *"'"*)
        echo "The Secret needs the key $key, with a password that has no ' in it." >&2
        exit 1
        ;;
    esac
    printf "%s: '%s'\n" "$key" "$password"
  done || return 1
  cat "$input/server.conf" "$input/users.conf"
  if [ -f "$input/tls.crt" ]; then echo "# $(cksum <"$input/tls.crt")"; fi
}

assemble >"$settings"
while sleep 2 && kill -0 $$ 2>/dev/null; do
  if assemble >"$settings.new" && ! cmp -s "$settings" "$settings.new"; then
    mv "$settings.new" "$settings"
    kill -HUP $$
  fi
done &
exec nats-server --config "$settings"
