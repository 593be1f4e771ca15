FROM debian:12-slim
RUN apt-get update \
 && apt-get install -y --no-install-recommends g++ lld gdb cmake make git ca-certificates \
 && useradd --create-home --shell /bin/bash student
