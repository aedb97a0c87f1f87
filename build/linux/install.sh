#!/bin/sh
# Usage, from the repository's root: install.sh install|uninstall PREFIX [DESTDIR]
set -eu

# Only some shells expand the tilde in "make PREFIX=~/apps".
case $2 in
\~ | \~/*) prefix=$HOME${2#\~} ;;
/*) prefix=$2 ;;
*) prefix=$PWD/$2 ;;
esac
root=${3:-}$prefix
entry=$root/share/applications/steward.desktop
icon=$root/share/icons/hicolor/scalable/apps/steward.svg
docs=$root/share/doc/steward
bash=$root/share/bash-completion/completions/steward
zsh=$root/share/zsh/site-functions/_steward

if [ "$1" = uninstall ]; then
	rm -f "$root/bin/steward" "$root/bin/steward-desktop" "$entry" "$icon" "$docs/LICENSE" "$docs/notices.txt" "$bash" "$zsh"
	# The entry for starting at login may be another copy's, and a staged prefix has none.
	autostart=${XDG_CONFIG_HOME:-$HOME/.config}/autostart/steward.desktop
	program=$(cd "$prefix/bin" 2>/dev/null && pwd -P | sed 's/\\/\\\\/g')/steward-desktop || true
	if [ -z "${3:-}" ] && grep -qsxF "TryExec=$program" "$autostart"; then
		rm -f "$autostart"
	fi
	rmdir "$docs" 2>/dev/null || true
	exit
fi

install -D -t "$root/bin" build/bin/steward build/bin/steward-desktop
install -D -m 644 -t "$docs" LICENSE build/bin/notices.txt
build/bin/steward completion bash | install -D -m 644 /dev/stdin "$bash"
build/bin/steward completion zsh | install -D -m 644 /dev/stdin "$zsh"
install -D -m 644 build/appicon.svg "$icon"
install -D -m 644 build/linux/steward.desktop "$entry"
# The menu's PATH may lack the prefix. Desktop entries unescape a command twice.
quoted=$(printf %s "$prefix" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
printf 'Exec="%s/bin/steward-desktop"\n' "$quoted" >>"$entry"
echo "Installed $root/bin/steward"
