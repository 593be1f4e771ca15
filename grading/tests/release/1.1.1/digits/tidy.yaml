Checks: '-*,readability-braces-around-statements'
