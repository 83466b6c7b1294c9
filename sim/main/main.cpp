#include "sim/cli/command.hpp"

/// SystemC's library refers to this, but only its own main() would call it.
extern "C" int sc_main(int /*argc*/, char** /*argv*/) { return 0; }

int main(int argc, char** argv) { return static_cast<int>(earsim::run_program(argc, argv)); }
