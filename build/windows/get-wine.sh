#!/bin/sh
# Usage: get-wine.sh FOLDER
# Unpacks Debian 13's Wine 10, with all that it needs, into a new folder. Installs nothing.
set -eu

root=$1
work=$root.partial
keyring=/usr/share/keyrings/debian-archive-keyring.gpg

mirror() {
	# shellcheck disable=SC2016 # the variables are apt's
	apt-get "$@" indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | head -n 1
}

private_apt() {
	apt-get -qq -o Dir::Etc::sourcelist="$work/sources.list" -o Dir::Etc::sourceparts=- \
		-o Dir::Etc::preferences=- -o Dir::Etc::preferencesparts="$work/none" -o Dir::State::lists="$work/lists" \
		-o Dir::State::status="$work/status" -o Dir::Cache="$work/cache" -o APT::Sandbox::User="$(id -un)" "$@"
}

rm -rf "$work"
mkdir -p "$work/none" "$work/lists/partial" "$work/cache/archives/partial" "$work/root"
touch "$work/status"

uri=
if command -v apt-get >/dev/null; then
	uri=$(mirror)
	if [ -z "$uri" ]; then # a new machine has no package lists yet
		set -- -o Dir::State::lists="$work/lists" -o Dir::Cache="$work/cache" -o APT::Sandbox::User="$(id -un)"
		apt-get "$@" -qq update || true
		uri=$(mirror "$@")
	fi
fi
if [ -z "$uri" ]; then
	echo "This system has no Debian source to take Wine from. Install Wine 10 or later." >&2
	exit 1
fi

echo "Unpacking Wine 10 into $root"
echo "deb [arch=amd64 signed-by=$keyring] $uri trixie main" >"$work/sources.list"
private_apt update
# libc-bin has the UTF-8 locale, without which Wine can name no file outside ASCII.
private_apt install --yes --download-only --no-install-recommends wine wine64 dash coreutils libc-bin
for package in "$work"/cache/archives/*.deb; do
	dpkg --extract "$package" "$work/root"
done

# This makes Wine's zlib1.dll.
dpkg --control "$work"/cache/archives/libwine_*.deb "$work/control"
bwrap --bind "$work/root/usr" /usr --symlink usr/bin /bin --symlink usr/lib /lib --symlink usr/lib64 /lib64 \
	--setenv PATH /usr/bin /bin/sh -s configure <"$work/control/postinst"

mv "$work/root" "$root"
rm -rf "$work"
