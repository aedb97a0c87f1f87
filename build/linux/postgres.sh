#!/bin/sh
# Usage: postgres.sh COMMAND [ARGUMENT...]
#
# Runs a command beside a new PostgreSQL server with pgvector, on loopback, whose URL is in
# STEWARD_TEST_POSTGRES. The server is then stopped and deleted. It fails if the command never used it,
# or if no server can be had and POSTGRES_OPTIONAL is not set.
set -eu
here=$(cd "$(dirname "$0")" && pwd)

# PostgreSQL does not run as root, and no other user can reach into root's home.
if [ "$(id -u)" -eq 0 ]; then
	conda=/var/cache/steward-build/postgresql-18 owner="setpriv --reuid nobody --regid $(id -g nobody) --clear-groups"
else
	conda=${XDG_CACHE_HOME:-$HOME/.cache}/steward-build/postgresql-18 owner=
fi

# packaged prints the version of PostgreSQL for which apt has pgvector 0.8 or later.
packaged() {
	apt-cache search --names-only '^postgresql-[0-9]+-pgvector$' 2>/dev/null | sort -rV | while read -r package _; do
		version=$(apt-cache show --no-all-versions "$package" | sed -n 's/^Version: //p')
		if dpkg --compare-versions "$version" ge 0.8; then echo "$package" | tr -dc 0-9 && break; fi
	done
}

if [ -n "${POSTGRES_BIN:-}" ]; then
	bin=$POSTGRES_BIN
elif [ -f "$conda/share/extension/vector.control" ]; then
	bin=$conda/bin
elif major=$(packaged) && [ -n "$major" ]; then
	"$here/need.sh" "postgresql-$major" "postgresql-$major-pgvector"
	bin=/usr/lib/postgresql/$major/bin
elif command -v micromamba >/dev/null; then
	echo "Installing PostgreSQL and pgvector into $conda"
	micromamba create --quiet --yes --prefix "$conda" --override-channels --channel conda-forge 'postgresql=18' 'pgvector>=0.8'
	bin=$conda/bin
else
	echo "The tests need PostgreSQL with pgvector 0.8 or later, which apt does not offer here." >&2
	echo "Install micromamba, which gets them from conda-forge, or set POSTGRES_BIN to the folder with your own initdb." >&2
	[ -n "${POSTGRES_OPTIONAL:-}" ] || exit 1
	echo "Going on WITHOUT the tests of the shared library." >&2
	exec "$@"
fi

"$here/need.sh" python3
port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
password=$(python3 -c 'import secrets; print(secrets.token_hex())')

server() (
	cd /
	program=$bin/$1
	shift
	$owner "$program" --pgdata "$work/data" "$@" >/dev/null
)

work=$($owner mktemp -d /tmp/steward-postgres.XXXXXX)
trap '[ ! -f "$work/data/postmaster.pid" ] || server pg_ctl stop --mode immediate; rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM
echo "$password" | $owner tee "$work/password" >/dev/null
server initdb --no-sync --no-locale --encoding UTF8 --username steward --auth scram-sha-256 --pwfile "$work/password"
cat >>"$work/data/postgresql.conf" <<END
listen_addresses = '127.0.0.1'
port = $port
unix_socket_directories = ''
fsync = off
log_connections = on
END
server pg_ctl start --log "$work/log" || { cat "$work/log" >&2 && exit 1; }

STEWARD_TEST_POSTGRES="postgres://steward:$password@127.0.0.1:$port/postgres" "$@"
grep -q 'connection authorized' "$work/log" || { echo "Nothing used the PostgreSQL server, so its tests did not run." >&2 && exit 1; }
