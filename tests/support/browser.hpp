// Pages in headless Chromium.
#pragma once

#include <string>

namespace earsim::test {

/// Loads the page in a window of a laptop's size with no network, runs `script` after the page's
/// own, and gives what that script put in document.title.
std::string title_after_script(const std::string& page, const std::string& script,
                               bool dark = false);

}  // namespace earsim::test
