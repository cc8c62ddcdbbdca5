# What compiles the library to WebAssembly.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
