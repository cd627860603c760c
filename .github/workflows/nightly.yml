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
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        job: [verify, fuzz --time 1h --seed $GITHUB_RUN_NUMBER]
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      # Only the corpus is carried over, so that no earlier night's result can pass for this one's.
      - uses: actions/cache/restore@v5
        if: matrix.job != 'verify'
        with:
          path: fuzz/corpus
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: corpus-
      - run: cargo xtask ${{ matrix.job }} --shard ${{ matrix.shard }}/4
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: results-${{ strategy.job-index }}
          # The list of the artifacts that were reproduced is one.
          include-hidden-files: true
          path: |
            fuzz/campaign/*.json
            fuzz/corpus
            fuzz/artifacts
            corpus/*/regressions
            xtask/tests/snapshots

  merge:
    needs: shard
    if: always()
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          path: ${{ runner.temp }}/results
      - run: rustup update stable
      - run: cargo xtask merge "$RUNNER_TEMP"/results/*/fuzz/campaign/verify-*-of-4.json
      - run: cargo xtask merge "$RUNNER_TEMP"/results/*/fuzz/campaign/fuzz-*-of-4.json
        if: always()
      # A night with a find fails, and its united corpus is worth keeping all the same.
      - uses: actions/cache/save@v5
        if: always() && hashFiles('fuzz/corpus/**') != ''
        with:
          path: fuzz/corpus
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
