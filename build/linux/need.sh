#!/bin/sh
# Installs those of the named Debian packages that are missing.
set -eu

if ! command -v apt-get >/dev/null; then
	echo "There is no apt here. If the next step fails, install your system's equivalents of: $*" >&2
	exit 0
fi

missing=
for package; do
	# shellcheck disable=SC2016 # the braces are dpkg's
	dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
		missing="$missing $package"
done
[ -n "$missing" ] || exit 0

sudo=
if [ "$(id -u)" -ne 0 ] && ! sudo=$(command -v sudo); then
	echo "Packages are missing. As root, run: apt-get install$missing" >&2
	exit 1
fi

echo "Installing$missing"
# Two targets may be here at once, and apt's lists have no lock to wait for.
exec 9<"$0"
flock 9
# One broken source fails the update, and need not stop the install.
$sudo apt-get update -qq || true
# shellcheck disable=SC2086 # one word for each package
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends -o DPkg::Lock::Timeout=300 $missing
