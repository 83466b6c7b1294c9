#include "sim/html/markup.hpp"

#include <set>

#include "sim/html/plot.hpp"
#include "support/catch.hpp"

namespace earsim {
namespace {

TEST_CASE("text is escaped in content and in attributes", "[html]") {
  CHECK(element("p", {{"title", "\"'>"}, {"x", 1.004}}, "<b>&\x1b").source() ==
        "<p title=\"&#34;&#39;&#62;\" x=\"1\">&#60;b&#62;&#38; </p>");
}

TEST_CASE("neither a page's title nor its data can open or close an element", "[html]") {
  const std::string page = page_text({.title = "</title><i>", .data = R"(["</script><i>"])"});
  CHECK_FALSE(page.contains("<i>"));
  CHECK(page.contains(R"(["\u003c/script>\u003ci>"]</script>)"));
}

TEST_CASE("labels stay text in charts", "[html]") {
  const std::string name = "<script>";
  const Markup plot = plot_svg({name, {name}, {name}, {{name, {{1, 2, name}}}}});
  const Markup bars = bar_chart_svg({name, name, {name}, {{name, {1}}}});
  for (const Markup& chart : {plot, bars}) {
    CHECK_FALSE(svg_file_text(chart).contains("<script"));
    CHECK(chart.source().contains("&#60;script&#62;"));
  }
}

TEST_CASE("labels make way for one another, and a long title is cut to fit", "[html]") {
  std::string title;
  for (int letter = 0; letter < 200; ++letter) title += "é";
  const std::vector<PlotPoint> crowd(5, {1, 1, "label"});
  const std::string svg = plot_svg({.title = title, .series = {{"", crowd}}}).source();
  CHECK(svg.contains("é…</text>"));
  std::set<std::string> places;
  int labels = 0;
  for (std::size_t end = 0; (end = svg.find(">label</text>", end + 1)) != svg.npos; ++labels) {
    const std::size_t start = svg.rfind('<', end);
    places.insert(svg.substr(start, end - start));
  }
  CHECK(labels == 4);
  CHECK(places.size() == 4);
}

TEST_CASE("ticks are round, and within their scale", "[html]") {
  CHECK(Scale{-1, 7, 0, 400}.ticks(60) == std::vector<double>{0, 2, 4, 6});
  CHECK(Scale{3, 3, 0, 400}.ticks(60).empty());
}

TEST_CASE("a plot of no points, or of one, has finite coordinates", "[html]") {
  for (const Plot& plot : {Plot{}, Plot{.series = {{"one", {{0, 0}}}}}}) {
    CHECK_FALSE(plot_svg(plot).source().contains("nan"));
    CHECK_FALSE(plot_svg(plot).source().contains("inf"));
  }
}

}  // namespace
}  // namespace earsim
