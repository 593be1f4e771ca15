#!/bin/sh
# Opens the HTML reports in headless Chromium: invented pages, and the demo's if it has been run.
# Screenshots and printed copies are left in build/screenshots.
set -eu
rm -rf build/sample-pages build/screenshots
build/tests/sample_pages build/sample-pages
exec node grading/report/tests/test_pages.mjs
