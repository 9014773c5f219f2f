#!/bin/sh
# Turns a Raspberry Pi into the kiosk: installs this folder's puzzlekiosk under /opt, writes the settings
# if there are none, and sets up the service. Run it again to upgrade.
#
#     sudo sh install-pi.sh --supply-amps 10                 the options go to `puzzlekiosk init`
#     sudo sh install-pi.sh --build hub75 --supply-amps 4    for a HUB75 panel on a Pi 5
#     sudo sh install-pi.sh --build tv                       for a TV and a USB controller
#
# DESTDIR puts everything under another folder, to rehearse.
set -eu

case ${1:-} in -h | --help) sed -n '2,9s/^# \{0,1\}//p' "$0" && exit ;; esac

source=$(cd "$(dirname "$0")" && pwd)
root=${DESTDIR:-}
environment=$root/opt/puzzlekiosk
settings=$root/etc/puzzlekiosk.toml
puzzlekiosk=$environment/bin/puzzlekiosk
umask 022 # The service's user must be able to read all of it.

[ "$(getconf LONG_BIT)" = 64 ] ||
    { echo "This is a 32-bit system. Write Raspberry Pi OS Lite, 64-bit, to the card, and try again." >&2; exit 2; }
if [ -z "$root" ]; then
    [ "$(id -u)" = 0 ] || { echo "This needs root: sudo sh $0 $*" >&2; exit 2; }
    grep -qs '^Model.*Raspberry Pi' /proc/cpuinfo ||
        { echo "This is not a Raspberry Pi. For the simulator: python3 start.py" >&2; exit 2; }
    # The LED library and the solver's core are compiled here, and Raspberry Pi OS has no Python headers.
    # A TV's sound needs aplay.
    packages="alsa-utils build-essential python3-dev python3-venv"
    # shellcheck disable=SC2086
    dpkg --status $packages >/dev/null 2>&1 || { apt-get update && apt-get install --yes $packages; }
fi

# pip builds inside the folder that it is given, and would leave root's files in yours.
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
tar -C "$source" --exclude='./.*' --exclude=./build --exclude='*.egg-info' -cf - . | tar -C "$copy" -xf -
python3 -m venv "$environment"
"$environment/bin/python" -m pip install --disable-pip-version-check "${copy}[pi,hub75]"
mkdir -p "$root/usr/local/bin"
ln -sf "$puzzlekiosk" "$root/usr/local/bin/puzzlekiosk"

if [ ! -e "$settings" ]; then
    "$puzzlekiosk" init "$settings" "$@"
elif [ $# -gt 0 ]; then
    # To go on would drive a weaker supply, or another build, with the old limit.
    limits() { grep -E '^(driver|max_milliamps) *=' | sed 's/#.*//; s/ //g' | sort; }
    wanted=$("$puzzlekiosk" init - "$@")
    if [ "$(echo "$wanted" | limits)" != "$(limits <"$settings")" ]; then
        echo "$settings has another driver or current limit than these options ask for." >&2
        echo "To start afresh: sudo puzzlekiosk init $settings --force $*" >&2
        echo "Then, or to keep the settings as they are, run: sudo sh $0" >&2
        exit 2
    fi
    echo "Keeping $settings as it is." >&2
fi
"$puzzlekiosk" install --root "$root/"
[ -n "$root" ] || sync # The plug may be pulled in place of a reboot.
