#!/bin/sh
# Plays the main story in Debian's Firefox and WebKitGTK, installing them first if need be.
# It tests the build in dist, or in PARLEY_DIST. Arguments go to the test runner, as in `run.sh -g Firefox`.
set -eu
cd "$(dirname "$0")/../.."

missing=
for package in firefox-esr webkit2gtk-driver gir1.2-webkit2-4.1 python3-gi xvfb fonts-dejavu-core; do
  dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
if [ -n "$missing" ]; then
  [ "$(id -u)" = 0 ] && as_root= || as_root=sudo
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
fi

[ -d node_modules ] || node scripts/install.mjs
[ -f "${PARLEY_DIST:-dist}/app/index.html" ] || npm run --silent build
exec npx playwright test --config e2e/other-browsers/playwright.config.ts "$@"
