# Untested: this workflow has never been run on GitHub.
name: nightly

on:
  schedule:
    - cron: "0 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        job: [verify, fuzz --time 1h --sanitizer address --seed $GITHUB_RUN_NUMBER]
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo xtask ${{ matrix.job }} --shard ${{ matrix.shard }}/4
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: results-${{ strategy.job-index }}
          path: |
            fuzz/campaign/*.json
            fuzz/artifacts
            corpus/*/regressions

  merge:
    needs: shard
    if: always()
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: results
          merge-multiple: true
      - run: rustup update stable
      - run: cargo xtask merge results/fuzz/campaign/verify-*-of-4.json
      - run: cargo xtask merge results/fuzz/campaign/fuzz-*-of-4.json
        if: always()
