target_link_options(race.race PRIVATE LINKER:--wrap=wgpuDeviceCreateShaderModule)
target_link_libraries(race.race PRIVATE wezk::wgpu_native)
