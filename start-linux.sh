#!/bin/sh
# Installs Tabletop beside this file, or brings it up to date, and opens it in a browser.
# Any arguments go to `tabletop serve`.
cd "$(dirname "$0")" || exit 1
self="$PWD/$(basename "$0")"

# A file manager may start it with no window, and then nobody could read it or stop it.
if [ ! -t 1 ] && [ $# = 0 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ] && [ -z "$TABLETOP_IN_WINDOW" ]; then
  export TABLETOP_IN_WINDOW=yes
  for terminal in "x-terminal-emulator -e" "gnome-terminal --" "ptyxis --" "konsole -e" "xterm -e"; do
    command -v "${terminal% *}" >/dev/null && exec $terminal "$self"
  done
fi

fail() {
  echo "$1"
  [ -t 0 ] && printf "Press Enter to close this window. " && read -r _
  exit 1
}

uv=$(command -v uv || echo .uv/bin/uv)
if [ ! -x "$uv" ]; then
  echo "Installing Tabletop. The first time takes a minute or two, and needs the internet."
  python3 -m venv .uv ||
    fail "Tabletop needs Python: https://www.python.org/downloads/ (on Debian and Ubuntu, the package python3-venv)."
  .uv/bin/python -m pip install --quiet --only-binary :all: uv || fail "The installer could not be fetched."
fi
"$uv" sync --frozen --no-dev --inexact --quiet || fail "Tabletop could not be installed. The lines above say why."

.venv/bin/tabletop serve --open "$@" || fail "Tabletop has stopped. The lines above say why."
