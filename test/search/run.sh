#!/bin/sh
# Tests search with a real model and on NATS. It needs nats-server, the model hub, and "npm run build" first.
set -eu
cd "$(dirname "$0")/../.."
PATH="$PATH:/usr/sbin"
PARLEY_SEARCH_RUNTIME=$(mktemp -d)
export PARLEY_SEARCH_RUNTIME
trap 'rm -rf "$PARLEY_SEARCH_RUNTIME"' EXIT
(cd "$PARLEY_SEARCH_RUNTIME" && npm install --silent --ignore-scripts --prefix . @huggingface/transformers@4)
npx vitest run --config test/search/vitest.config.ts
node bench/search/run.mjs quality --cache "$PARLEY_SEARCH_RUNTIME"
