# What Linux needs beyond environment.yml: the way to Vulkan drivers, and one for the tests.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - libvulkan-loader=1.4
  - mesa-lavapipe=26 # 22.3 cuts long loops short without an error
