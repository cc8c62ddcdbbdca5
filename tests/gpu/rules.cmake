target_link_libraries(gpu.sharing PRIVATE wezk::wgpu_native)
target_link_libraries(gpu.compile PRIVATE wezk::wgpu_native)
