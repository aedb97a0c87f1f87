#!/bin/sh
# Installs Steward as a stranger would: clones it by URL, runs make install, and deletes the clone.
# What is installed must then do the sample job, and make uninstall must remove just that.
set -eu
cd "$(dirname "$0")/../.."
build/linux/need.sh git desktop-file-utils

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
prefix="$work/my apps"
home=$work/home

fail() {
	echo "FAIL: $*" >&2
	exit 1
}

steward() {
	env -i HOME="$home" XDG_CACHE_HOME="${XDG_CACHE_HOME:-$HOME/.cache}" DBUS_SESSION_BUS_ADDRESS="unix:path=$work/no-bus" \
		"$prefix/bin/steward" "$@" </dev/null
}

# The origin holds the working tree, so that the test sees what is not yet committed.
git init --quiet --bare "$work/origin.git"
git --git-dir "$work/origin.git" --work-tree . add --all
git --git-dir "$work/origin.git" --work-tree . -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false \
	commit --quiet --message test
git clone --quiet "file://$work/origin.git" "$work/clone"
make -C "$work/clone" --no-print-directory install PREFIX="$prefix" DESTDIR=
rm -rf "$work/clone" "$work/origin.git"

mkdir "$home"
(cd "$home" && steward run --sample)
[ -f "$home/Steward/Sample/Reports/Quarterly report.pdf" ] || fail "the sample job did not file the report"
steward undo
[ -f "$home/Steward/Sample/Downloads/Quarterly report.pdf" ] || fail "undo did not bring the report back"
steward 2>&1 | grep -q 'no display' || fail "steward did not start the window's program"

entry=$prefix/share/applications/steward.desktop
desktop-file-validate "$entry"
grep -qxF "Exec=\"$prefix/bin/steward-desktop\"" "$entry" || fail "the menu entry names another program"
grep -q '^modernc.org/sqlite ' "$prefix/share/doc/steward/notices.txt" || fail "the notices lack SQLite"
grep -q __start_steward "$prefix/share/bash-completion/completions/steward" || fail "bash has no completions"

touch "$prefix/bin/other"
autostart=$home/.config/autostart/steward.desktop
mkdir -p "${autostart%/*}"
for program in /opt/other/steward-desktop "$(realpath "$prefix/bin/steward-desktop")"; do
	[ -f "$autostart" ] || [ "$program" = /opt/other/steward-desktop ] || fail "another copy no longer starts at login"
	printf '[Desktop Entry]\nTryExec=%s\n' "$program" >"$autostart"
	XDG_CONFIG_HOME=$home/.config make --no-print-directory uninstall PREFIX="$prefix" DESTDIR=
done
[ ! -e "$autostart" ] || fail "what was uninstalled still starts at login"
left=$(find "$prefix" -type f)
[ "$left" = "$prefix/bin/other" ] || fail "after uninstalling, the prefix holds: $left"
[ -f "$home/.config/Steward/steward.db" ] || fail "the data is gone"
echo "ok: installed from a clone"
