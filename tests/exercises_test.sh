#!/bin/sh
# Every solution and variation passes, every skeleton fails, and every mistake fails as its patch says.
# `make test ONLY=exercises PICK=3.1` tries one exercise or chapter; SHOW=1 prints every report.
exec tests/support/shares.sh "$BUILD/tests/exercises" "${PICK:-all}"
