#!/bin/sh
# Usage: wine.sh PROGRAM.exe [ARGUMENT...]
#    or: GOOS=windows go test -exec "$PWD/build/windows/wine.sh" PACKAGE...
#
# Runs a program on a new Windows of its own, which is deleted afterwards, so that runs side by
# side share neither a registry nor a wineserver. Go's programs need Wine 10. Where the system has
# none, Debian 13's is unpacked into the cache, and runs with no network but a loopback of its own.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/steward-build
mkdir -p "$cache"

version=$(wine --version 2>/dev/null | sed -n 's/^wine-\([0-9]*\).*/\1/p')
if [ "${version:-0}" -ge 10 ]; then
	root='' wine=wine server=wineserver template=$cache/windows-system-$version
else
	root=$cache/debian-13 wine=/usr/lib/wine/wine64 server=/usr/lib/wine/wineserver64 template=$cache/windows-debian-13
fi

run=$(mktemp -d)
trap 'rm -rf "$run"' EXIT
trap 'exit 130' HUP INT TERM
export WINEPREFIX="$run/prefix" WINEDEBUG="${WINEDEBUG:--all}" LC_ALL=C.UTF-8 USER=wine
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' # no .NET, no browser, no entries in the Linux menu
unset DISPLAY WAYLAND_DISPLAY DBUS_SESSION_BUS_ADDRESS
unset TMPDIR # with it, Debian's Wine aborts

# session SCRIPT [ARGUMENT...] runs a shell script where Wine is.
session() {
	script=$1
	shift
	set -- env HOME="$run" XDG_RUNTIME_DIR="$run" wine="$wine" server="$server" sh -c "$script" sh "$@"
	if [ -n "$root" ]; then
		checkout=${here%/build/windows}
		set -- bwrap --unshare-net --unshare-pid --die-with-parent --proc /proc --dev /dev --setenv PATH /usr/bin \
			--ro-bind "$root/usr" /usr --ro-bind "$root/etc" /etc \
			--symlink usr/bin /bin --symlink usr/lib /lib --symlink usr/lib64 /lib64 \
			--tmpfs /tmp --ro-bind "$checkout" "$checkout" --ro-bind "$PWD" "$PWD" \
			--ro-bind "$folder" "$folder" --bind "$run" "$run" "$@"
	fi
	"$@"
}

program=$(realpath "$1")
folder=$(dirname "$program")
shift

# shellcheck disable=SC2016 # the session's shell expands these
(
	flock 9
	if [ -n "$root" ]; then
		"$here/../linux/need.sh" bubblewrap
		[ -d "$root" ] || "$here/get-wine.sh" "$root"
		[ -s "$root/etc/hosts" ] || echo '127.0.0.1 localhost' >"$root/etc/hosts"
	fi
	[ -d "$template" ] && exit
	# The null driver lets a program make windows without a display.
	session '"$wine" winecfg -v win10 && "$wine" reg add "HKCU\Software\Wine\Drivers" /v Graphics /d null && "$server" --wait' 9>&-
	# Links in place of Wine's 800 MB of copies make the template quick to copy.
	find "$WINEPREFIX/drive_c/windows/system32" -maxdepth 1 -type f | while read -r copy; do
		original=/usr/lib/x86_64-linux-gnu/wine/x86_64-windows/${copy##*/}
		if cmp -s "$copy" "$root$original"; then ln -sf "$original" "$copy"; fi
	done
	echo disable >"$WINEPREFIX/.update-timestamp"
	rm -rf "$template.partial"
	mv "$WINEPREFIX" "$template.partial"
	mv "$template.partial" "$template"
) 9>"$cache/wine.lock" >&2

# The compiled PDF engine is all that one run leaves to the next, as it takes ten seconds to make.
compiled=drive_c/users/wine/AppData/Local/Steward/pdfium
flock --shared "$cache/wine.lock" cp -a "$template" "$WINEPREFIX"
status=0
# shellcheck disable=SC2016 # as above
session '"$wine" "$@"; status=$?; "$server" --kill; exit $status' "$program" "$@" || status=$?
if [ $status = 0 ] && [ -d "$WINEPREFIX/$compiled" ]; then
	mkdir -p "$template/$compiled"
	flock "$cache/wine.lock" cp -au "$WINEPREFIX/$compiled/." "$template/$compiled"
fi
exit $status
