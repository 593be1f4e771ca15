FROM debian:12-slim
RUN apt-get update \
 && apt-get install -y --no-install-recommends g++ lld gdb cmake make git ca-certificates \
 && (command -v @COMPILER@ || apt-get install -y @COMPILER_PACKAGE@) \
 && useradd --create-home --shell /bin/bash student
