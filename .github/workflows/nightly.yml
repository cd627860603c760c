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
        job: [verify, fuzz --time 1h --seed $GITHUB_RUN_NUMBER]
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      # Only the corpus is carried over, so that no earlier night's result can pass for this one's.
      - uses: actions/cache/restore@v4
        if: matrix.job != 'verify'
        with:
          path: fuzz/corpus
          key: corpus-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: corpus-${{ matrix.shard }}-
      - run: cargo xtask ${{ matrix.job }} --shard ${{ matrix.shard }}/4
      # A night with a find fails, and its corpus is worth keeping all the same.
      - uses: actions/cache/save@v4
        if: always() && matrix.job != 'verify'
        with:
          path: fuzz/corpus
          key: corpus-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: results-${{ strategy.job-index }}
          path: |
            fuzz/campaign/*.json
            fuzz/artifacts
            corpus/*/regressions
            xtask/tests/snapshots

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
