# Save this as .github/workflows/assay.yml. Diagnostics then appear in code scanning, and on the lines of a pull request.
name: assay
on: [push, pull_request]
permissions:
  actions: read # the upload needs this in a private repository
  contents: read
  security-events: write
jobs:
  verify:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache: false
      - run: go install github.com/assay/assay/cmd/assay@latest
      - id: verify
        run: assay verify . --report sarif > assay.sarif
      - if: ${{ !cancelled() && steps.verify.outcome != 'skipped' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: assay.sarif
