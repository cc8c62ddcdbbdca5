wezk_find(wezk::fftw fftw3.h fftw3)
foreach(test accuracy calls range)
  target_link_libraries(fft.${test} PRIVATE wezk::fftw)
endforeach()
