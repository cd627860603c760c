name: gridiff

on:
  schedule:
    - cron: "0 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  fuzz:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    defaults:
      run:
        working-directory: "./@FOLDER@"
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: |
          @INSTALL@
      - uses: actions/cache/restore@v5
        with:
          path: "@FOLDER@fuzz/corpus"
          key: gridiff-corpus-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: gridiff-corpus-
      - run: cargo gridiff fuzz --time 1h
      # A night with a find fails, and its corpus is worth keeping all the same.
      - uses: actions/cache/save@v5
        if: always()
        with:
          path: "@FOLDER@fuzz/corpus"
          key: gridiff-corpus-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v6
        if: failure()
        with:
          name: finds
          include-hidden-files: true
          path: |
            @FOLDER@tests/cases
            @FOLDER@fuzz/artifacts
            @FOLDER@fuzz/campaign/*.json
