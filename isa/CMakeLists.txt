earsim_library(isa HOT cfx hear)
target_link_libraries(earsim_isa PUBLIC fmt::fmt PRIVATE ICU::uc)

# The first two let HEAR's kernels vectorise, and change no value. Its vector type never crosses
# a call between files, so the warning about how one is passed does not apply.
target_compile_options(earsim_isa PRIVATE -fno-math-errno -fno-trapping-math -Wno-psabi)
# Hosts that restrict speculation, as cloud machines often do, mispredict any indirect jump that has
# more than one target. They predict a few comparisons well.
target_compile_options(earsim_isa PRIVATE -fno-jump-tables)
