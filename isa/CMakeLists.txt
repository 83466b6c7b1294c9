earsim_library(isa HOT cfx hear)
target_link_libraries(earsim_isa PUBLIC fmt::fmt)
