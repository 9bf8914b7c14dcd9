# Builds and tests every platform on a real machine. It has been linted, and not yet run.
name: wheels

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  shaderc:
    runs-on: ubuntu-24.04
    container: debian:12
    strategy:
      matrix:
        platform: [linux-x86_64, linux-aarch64, windows, macos]
    steps:
      - uses: actions/checkout@v4
      - run: |
          scripts/install-packages.sh
          python3 -m venv build/venv
          build/venv/bin/pip install -r requirements-dist.txt
          PATH=$PWD/build/venv/bin:$PATH scripts/cross/build-shaderc.sh build/cross ${{ matrix.platform }}
      - uses: actions/upload-artifact@v4
        with:
          name: sdk-${{ matrix.platform }}
          path: build/cross/${{ matrix.platform }}/sdk

  wheel:
    needs: shaderc
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x86_64, runner: ubuntu-24.04 }
          - { platform: linux-aarch64, runner: ubuntu-24.04-arm }
          - { platform: windows, runner: windows-2022 }
          - { platform: macos, runner: macos-14 }
    defaults:
      run:
        shell: bash
    env:
      PLATFORM: ${{ matrix.platform }}
      # On Linux the build runs in a container, which has the checkout at /project.
      VULKAN_SDK: ${{ startsWith(matrix.platform, 'linux') && '/project' || github.workspace }}/build/sdk
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v4
        with:
          name: sdk-${{ matrix.platform }}
          path: build/sdk
      - if: matrix.platform == 'macos'
        run: brew install molten-vk
      - run: |
          . scripts/cross/platforms.sh
          choose_platform "$PLATFORM"
          pip install cibuildwheel abi3audit
          ZIG_TARGET=${target:?} cibuildwheel --output-dir dist
          abi3audit --strict dist/*.whl
          pip install dist/*.whl
          python tests/platforms/exchange.py write "dist/$PLATFORM.pickle"
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.platform }}
          path: dist

  pickles:
    needs: wheel
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, windows-2022, macos-14]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v4
        with:
          pattern: wheel-*
          path: dist
          merge-multiple: true
      - shell: bash
        run: |
          pip install numpy
          pip install --no-index --find-links dist seengpu
          python tests/platforms/exchange.py read dist/*.pickle

  # The Lua module and the C library, with each system's own compiler.
  from-source:
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - runner: macos-14
            shell: bash
            install: brew install lua@5.4 ninja
            options: -DCMAKE_PREFIX_PATH=/opt/homebrew/opt/lua@5.4
            lua: /opt/homebrew/opt/lua@5.4/bin/lua5.4
          - runner: windows-2022
            shell: msys2 {0}
            install: pacman --sync --noconfirm mingw-w64-ucrt-x86_64-{gcc,cmake,ninja,lua54}
            lua: lua5.4
    defaults:
      run:
        shell: ${{ matrix.shell }}
    steps:
      - uses: actions/checkout@v4
      - if: runner.os == 'Windows'
        uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
      - run: |
          ${{ matrix.install }}
          cmake -S . -B build -G Ninja -DSEENGPU_LUA=ON ${{ matrix.options }}
          cmake --build build
          export LUA_PATH='bindings/lua/?.lua;bindings/lua/?/init.lua'
          export LUA_CPATH='build/bindings/lua/?.so;build/bindings/lua/?.dll'
          ${{ matrix.lua }} tests/platforms/main_job.lua interpreter
          ${{ matrix.lua }} tests/platforms/main_job.lua native

  musl:
    runs-on: ubuntu-24.04
    container: python:3.13-alpine
    steps:
      - uses: actions/checkout@v4
      - run: |
          apk add build-base cmake samurai
          pip install .
          seengpu check
