#!/bin/sh
# Usage: SIGN='OPTION...' sign.sh PROGRAM.exe...
# Signs programs in place, with SIGN as the options of "osslsigncode sign". Without SIGN it does nothing.
set -eu

[ -n "${SIGN:-}" ] || exit 0
"$(dirname "$0")/../linux/need.sh" osslsigncode
for program; do
	rm -f "$program.signed"
	eval "osslsigncode sign -h sha256 -n Steward $SIGN" '-in "$program" -out "$program.signed"'
	mv "$program.signed" "$program"
done
