target_link_libraries(gpu.sharing PRIVATE wezk::wgpu_native)
