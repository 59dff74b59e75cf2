# Builds the installers and runs the journeys in the real desktop window. This workflow has not been run yet.
name: Desktop

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    env:
      SONDE_CHROMIUM: /usr/bin/google-chrome
      SONDE_FIREFOX: /usr/bin/firefox
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 20, cache: npm }
      - run: .ci/run

  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22, cache: npm }
      - run: npm ci
      - run: npx --no install-electron
      # The journeys' shared fixture starts a browser under either host.
      - run: npx playwright install chromium
      - name: Journeys under a virtual display
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install -y poppler-utils
          sudo chown root node_modules/electron/dist/chrome-sandbox
          sudo chmod 4755 node_modules/electron/dist/chrome-sandbox
          xvfb-run npx playwright test --project=electron
      - name: Journeys
        if: runner.os == 'macOS'
        run: brew install poppler && npx playwright test --project=electron
      - name: Journeys
        if: runner.os == 'Windows'
        run: npx playwright test --project=electron --grep-invert report
      - run: npm run installers
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: 'false'
      - uses: actions/upload-artifact@v4
        with:
          name: sonde-${{ runner.os }}
          path: |
            release/*.deb
            release/*.AppImage
            release/*.tar.gz
            release/*.dmg
            release/*.exe
