// The test runner, alone in its folder because Catch2 2 takes long to compile it.
#define CATCH_CONFIG_RUNNER
#include "support/catch.hpp"

// NOLINTNEXTLINE(bugprone-exception-escape): Catch2 reports what a test throws.
int main(int argc, char** argv) { return Catch::Session().run(argc, argv); }

// SystemC's library refers to this from its own main(), which is never used here.
extern "C" int sc_main(int, char**) { return 1; }
