# Emscripten's package pins Binaryen 117, which is too old for it, so this has a prefix of its own.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - binaryen=121
