name: Check

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    container:
      image: python:3.11-bookworm  # .ci/run installs Debian's browsers; Ubuntu's are snaps
      options: --init --shm-size 2g
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      # A test installs from this clone, which belongs to another user than the container's.
      - run: git config --system safe.directory '*'
      - run: .ci/run
