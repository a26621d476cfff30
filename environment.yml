# Everything that builds Luoshu, without apt or root. docs/library.md has the commands.
name: luoshu
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - pkg-config
  - gmp
  - nauty
  - libhwy
  - cadical
  - fmt
  - nlohmann_json
  - tomlplusplus
  - libutf8proc
  - gtest
