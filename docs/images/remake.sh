#!/bin/sh
# Remakes the pictures of rendering.md, places.md and balance.md.
set -e
cd "$(dirname "$0")"
render() { go run ../../cmd/gridwright render "$@"; }
render usa --width 1200 -o usa.png
render germany --zone red,cyan,yellow,green --connect kiel,trier,dresden,essen --width 600 -o germany-tree.png
render central-europe --width 600 -o marks.png
render stage-40 --solution --width 500 -o level.png

page=$(mktemp -d)
trap 'rm -r "$page"' EXIT
go run ../../cmd/gridwright new map "$page/turkey.json" --place Turkey
render "$page/turkey.json" --width 1200 -o turkey.png
go run ../../cmd/gridwright balance usa -o "$page/usa.html" >/dev/null
[ "$(id -u)" != 0 ] || sandbox=--no-sandbox # Chromium will not start as root with it
chromium --headless $sandbox --disable-gpu --disable-quic --no-first-run --disable-sync \
	--disable-background-networking --disable-component-update --hide-scrollbars \
	--user-data-dir="$page/profile" --window-size=1140,1376 --screenshot="$PWD/balance.png" "file://$page/usa.html"
