#!/bin/sh
# Makes the passwords that compose.yaml needs, in secrets/. Those that exist are kept.
set -eu
cd "$(dirname "$0")"

# Each container reads them as its own user, so the folder keeps others out and the files stay readable.
mkdir -p secrets
chmod 700 secrets
umask 022

for name in postgres-password nats-password metrics-token; do
  [ -s "secrets/$name" ] || od -An -N32 -tx1 /dev/urandom | tr -d ' \n' >"secrets/$name"
done
printf 'authorization { user: lorepool, password: "%s" }\n' "$(cat secrets/nats-password)" >secrets/nats-users.conf
