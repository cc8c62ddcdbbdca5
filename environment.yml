# What building and `make test` need besides a C compiler and make. On Linux, `make` adds
# scripts/environments/linux.yml.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - wgpu-native=27.0.4.0
  - webgpu-headers=0.0.0.2024.11.12.bac5208
  - jansson=2.15
  - libmicrohttpd=1.0 # for wezk-server alone
  - cmocka=2.0
  - fftw=3.3 # what the FFT is tested against
  - cmake>=3.25
