name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  archive:
    strategy:
      fail-fast: false
      matrix:
        # The Linux binary needs the glibc of its builder or a later one, so that is an old one.
        os: [ubuntu-22.04, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - name: Install Rust
        run: rustup toolchain install 1.95 --profile minimal && rustup override set 1.95
      - name: Build the archive
        run: .ci/release --out dist
      - name: Run the sandbox fixture
        run: cargo test --release --locked --workspace --test device sandbox

      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          java-package: jre
      - name: Run the demo from the archive, with a Java runtime and an empty home
        run: |
          mkdir unpacked empty
          tar -xzf dist/*.tar.gz -C unpacked --strip-components=1
          code=0
          env -i HOME="$PWD/empty" JAVA_HOME="$JAVA_HOME" PATH=/usr/bin:/bin unpacked/seedwalk demo --out demo || code=$?
          test "$code" = 1
          jq --exit-status '[.findings[].verdict] == ["confirmed"]' demo/summary.json
          test ! -e empty/.m2

      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.os }}
          path: dist/seedwalk-*
          compression-level: 0
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum --check ./*.sha256
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./seedwalk-"${GITHUB_REF_NAME#v}"-*
