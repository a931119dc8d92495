#!/usr/bin/env bash
# Pins this checkout as a release: writes its databases, records, schema and migration digests.
#
#     tests/promises/pin.sh VERSION URL_OF_AN_EMPTY_POSTGRES_DATABASE
set -euo pipefail
cd "$(dirname "$0")/../.."
folder=tests/fixtures/$1 postgres=$2 python=.venv/bin/python
mkdir "$folder"

EIGHTS_DATA_DIR=$(mktemp -d)
trap 'rm -rf "$EIGHTS_DATA_DIR"' EXIT
export EIGHTS_DATA_DIR DATABASE_URL= EIGHTS_RATE_LIMITS=off EIGHTS_WEBHOOK_NETWORKS=127.0.0.1

# The clock is set years back, so that tokens and deadlines have run out on any day.
faketime 2024-10-16 "$python" -m tests.promises.stock "$folder"
sqlite3 "$EIGHTS_DATA_DIR/eights.sqlite3" .dump >"$folder/sqlite.sql"

# Both dumps hold the same rows. psycopg restores this one, and cannot read psql's own commands.
DATABASE_URL=$postgres "$python" manage.py import_sqlite
pg_dump --no-owner --no-privileges --inserts --rows-per-insert 500 "$postgres" |
    grep -Ev '^(--|-- .*|\\(un)?restrict .*|)$' >"$folder/postgres.sql"

"$python" manage.py spectacular --format openapi-json |
    "$python" -m json.tool --compact >"$folder/schema.json"
git ls-files '*/migrations/0*.py' | xargs sha256sum >"$folder/migrations.sha256"
