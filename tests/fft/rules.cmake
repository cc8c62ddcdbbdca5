wezk_find(wezk::fftw fftw3.h fftw3)
target_link_libraries(fft.accuracy PRIVATE wezk::fftw)
