#!/bin/sh
# Marks a small class in headless Chromium. Screenshots are left in build/marking-screenshots.
set -eu
node grading/course/marking/tests/test_marking.mjs
exec node grading/course/marking/tests/test_interruptions.mjs
