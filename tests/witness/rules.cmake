target_link_options(witness.wiping PRIVATE LINKER:--wrap=free LINKER:--wrap=realloc)
