# Builds the single-file program on each system, plays in it, and attaches it to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:  # builds without a release

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows-x64, runner: windows-latest }
          - { system: macos-arm64, runner: macos-latest }
          # The program needs a C library at least as new as the one that it was built with.
          - { system: linux-x64, runner: ubuntu-latest, image: "python:3.11-bookworm" }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.image }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
      - run: uv run --python 3.11 --group build python -m tests.program
      # A plain download would lose the permission to run.
      - if: runner.os != 'Windows'
        working-directory: dist
        run: tar -czf yahtzee-ui-${{ matrix.system }}.tar.gz yahtzee-ui && rm yahtzee-ui
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: dist/
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
