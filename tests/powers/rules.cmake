target_link_options(powers.safety PRIVATE
                    LINKER:--wrap=free,--wrap=wz_points_multiply,--wrap=wz_points_invert_blocks)
target_link_libraries(powers.safety PRIVATE Threads::Threads)
