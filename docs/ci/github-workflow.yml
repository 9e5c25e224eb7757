# Explores your app in four shards on every pull request, and fails on findings that are not in the baseline.
# Copy it to .github/workflows/, set the two repository variables below, and adapt the job `app`.
name: Seedwalk

on:
  pull_request:
  # Pull requests can use the cache that these runs fill.
  push:
    branches: [main]

permissions:
  contents: read

env:
  # Where you keep the release archive for Linux, and its checksum.
  ARCHIVE_URL: ${{ vars.SEEDWALK_URL }}
  ARCHIVE_SHA256: ${{ vars.SEEDWALK_SHA256 }}
  PROFILE: frontier
  TIME: 5m
  BASELINE: seedwalk-baseline.txt
  SEEDWALK_CACHE: .seedwalk/cache

jobs:
  app:
    runs-on: ubuntu-24.04
    steps:
      - &checkout
        uses: actions/checkout@v5
        with:
          persist-credentials: false
      - &java
        id: java
        uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - run: ./gradlew assembleDebug && cp app/build/outputs/apk/debug/app-debug.apk app.apk
      - uses: actions/upload-artifact@v4
        with:
          name: app
          path: app.apk

  explore:
    needs: app
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - *checkout
      - *java
      - &cache
        name: Cache Seedwalk and its runtime
        id: cache
        uses: actions/cache@v4
        with:
          path: |
            .seedwalk/release
            .seedwalk/cache/jvm/platform-*
            .seedwalk/cache/jvm/host-*
          key: seedwalk-${{ env.ARCHIVE_SHA256 }}-java-${{ steps.java.outputs.version }}
      - &install
        name: Install Seedwalk
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          mkdir -p .seedwalk/release
          curl --fail --silent --show-error --location --retry 3 --output .seedwalk/archive.tar.gz "$ARCHIVE_URL"
          echo "$ARCHIVE_SHA256  .seedwalk/archive.tar.gz" | sha256sum --check --strict
          tar -xzf .seedwalk/archive.tar.gz -C .seedwalk/release --strip-components=1
      - uses: actions/download-artifact@v5
        with:
          name: app
      - name: Explore
        env:
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
        # Exit code 1 means findings, which the job `merge` judges.
        run: |
          .seedwalk/release/seedwalk explore app.apk --profile "$PROFILE" --time "$TIME" \
            --shard "$SHARD/$SHARDS" --out "shards/$SHARD" || test $? = 1
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shards
          overwrite: true

  merge:
    needs: explore
    # GitHub takes a skipped check for a passed one, so this job runs after a failure too, and then fails.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - *checkout
      - *java
      - *cache
      - *install
      - uses: actions/download-artifact@v5
        with:
          pattern: shard-*
          path: shards
          merge-multiple: true
      - name: Merge
        env:
          EXPLORED: ${{ needs.explore.result }}
        run: |
          touch "$BASELINE"
          .seedwalk/release/seedwalk merge shards/* --profile "$PROFILE" --baseline "$BASELINE" --out merged
          test "$EXPLORED" = success
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: seedwalk-report
          path: merged
          overwrite: true
