#!/bin/sh
# Opens the pages of `gradekit similar` in headless Chromium. Screenshots and a printed copy are left
# in build/similar-screenshots.
set -eu
exec node grading/course/similarity/tests/test_similar_pages.mjs
