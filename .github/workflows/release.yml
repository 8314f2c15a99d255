name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # A Linux program needs a C library as new as the one that it was built with, so this is old.
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, container: "rust:1.95.0-bullseye" }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          # With the C runtime built in, nobody has to install Visual C++'s.
          - { os: windows-latest, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
      RUSTUP_TOOLCHAIN: 1.95.0
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95.0 --profile minimal --target "$TARGET"
      - name: Check that the tag names this version
        run: cargo pkgid --package ttt-cli | grep -- "#${GITHUB_REF_NAME#v}$"
      - run: cargo install --locked --path crates/ttt-cli --target "$TARGET" --root installed
      - name: Pack the program with its licence
        run: |
          cp LICENSE installed/bin
          cd installed/bin
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "../../ttt-$TARGET.zip" ./*
          else
            tar -czf "../../ttt-$TARGET.tar.gz" ./*
          fi
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.target }}
          path: ttt-${{ matrix.target }}.*
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_REPO: ${{ github.repository }}
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/download-artifact@v6
        with: { merge-multiple: true }
      - name: Attach the programs to the tag's release
        run: |
          sha256sum ttt-* > SHA256SUMS
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" ttt-* SHA256SUMS --clobber
