#!/bin/sh
# A match is resumed only with the same engine files, and this one never changes.
exec "$ZEKA"
