# Tests every change, and publishes main. In the repository's settings, set the Pages source to
# "GitHub Actions". To name a broker for shared tables, set the repository variable TABLE_BROKER.
name: Pages

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: python3 build.py test
      - run: python3 build.py export build/site ${BROKER:+--relay "$BROKER"}
        env:
          BROKER: ${{ vars.TABLE_BROKER }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/site

  publish:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
