find_package(Threads REQUIRED)

earsim_library(host HOT training signal mfcc hmm hmm_training network kates dhmm scene)
target_link_libraries(earsim_host PUBLIC earsim_isa PRIVATE Threads::Threads)
