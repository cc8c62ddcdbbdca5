target_link_libraries(compat.rapidsnark PRIVATE wezk::rapidsnark Threads::Threads)
