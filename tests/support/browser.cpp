#include "support/browser.hpp"

#include <unistd.h>

#include <stdexcept>

#include "support/files.hpp"

namespace earsim::test {

std::string title_after_script(const std::string& page, const std::string& script, bool dark) {
  const TemporaryFolder folder;
  const std::string path = folder.write("page.html", page + "<script>" + script + "</script>");
  std::vector<std::string> command{
      "chromium",
      "--headless",
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--window-size=1280,800",
      "--host-resolver-rules=MAP * ~NOTFOUND",
      std::string("--blink-settings=preferredColorScheme=") + (dark ? "0" : "1"),
      "--user-data-dir=" + folder.path("profile"),
      "--dump-dom",
      "file://" + path};
  if (::geteuid() == 0)
    command.emplace_back("--no-sandbox");  // It will not start as root with one.
  const ProcessResult result = run_process(command);
  const std::size_t start = result.output.find("<title>");
  if (start == std::string::npos) throw std::runtime_error("chromium: " + result.errors);
  const std::size_t text = result.output.find('>', start) + 1;
  return result.output.substr(text, result.output.find("</title>") - text);
}

}  // namespace earsim::test
