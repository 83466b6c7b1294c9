// Builds YamlNodes from yaml-cpp's events. Its own node tree would hide duplicate keys.
#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <optional>
#include <sstream>

#include "sim/config/yaml.hpp"

namespace earsim {
namespace {

class TreeBuilder : public YAML::EventHandler {
 public:
  explicit TreeBuilder(const std::string& source) : source_(source) { root_.place = {source}; }
  YamlNode take_root() { return std::move(root_); }

  Place place_of(const YAML::Mark& mark) const { return {source_, mark.line + 1, mark.column + 1}; }

  void OnDocumentStart(const YAML::Mark&) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    open(Kind::kEmpty, mark, anchor);
    close();
  }
  void OnScalar(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                const std::string& value) override {
    open(Kind::kScalar, mark, anchor).text = value;
    grow(value.size() / kBytesPerNode, place_of(mark));
    close();
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) throw InputError(place_of(mark), "an alias cannot contain itself");
    grow(found->second.size, place_of(mark));
    YamlNode copy = found->second.node;
    copy.place = place_of(mark);
    attach(std::move(copy));
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value) override {
    open(Kind::kList, mark, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value) override {
    open(Kind::kMap, mark, anchor);
  }
  void OnMapEnd() override { close(); }

 private:
  using Kind = YamlNode::Kind;
  /// Long text counts as many nodes, so that aliases cannot multiply it without limit either.
  static constexpr std::size_t kBytesPerNode = 100;

  struct Unfinished {
    YamlNode node;
    YAML::anchor_t anchor;
    std::size_t nodes_before;
    std::optional<YamlNode> key;  ///< of a map, while its value is being read
    std::map<std::string, int> key_lines;
  };
  struct Anchored {
    YamlNode node;
    std::size_t size;
  };

  void grow(std::size_t count, const Place& place) {
    nodes_ += count;
    if (nodes_ <= kMaxYamlNodes) return;
    throw InputError(place, fmt::format("the file expands to over {} values", kMaxYamlNodes));
  }

  YamlNode& open(Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    if (open_.size() >= kMaxYamlDepth) {
      throw InputError(place_of(mark), fmt::format("nested over {} levels deep", kMaxYamlDepth));
    }
    open_.push_back({{.kind = kind, .place = place_of(mark)}, anchor, nodes_});
    grow(1, place_of(mark));
    return open_.back().node;
  }

  void close() {
    Unfinished done = std::move(open_.back());
    open_.pop_back();
    if (done.anchor != YAML::NullAnchor) {
      const std::size_t size = nodes_ - done.nodes_before;
      grow(size, done.node.place);  // for the copy that we keep
      anchors_[done.anchor] = {done.node, size};
    }
    attach(std::move(done.node));
  }

  void attach(YamlNode node) {
    if (open_.empty()) {
      if (node.kind == Kind::kEmpty) return;
      if (root_.kind != Kind::kEmpty) throw InputError(node.place, "give one document a file");
      root_ = std::move(node);
      return;
    }
    Unfinished& parent = open_.back();
    if (parent.node.kind == Kind::kMap && !parent.key) {
      const auto [first, is_new] = parent.key_lines.emplace(node.scalar(), node.place.line);
      if (!is_new) {
        throw InputError(node.place, fmt::format("duplicate key '{}', first given on line {}",
                                                 node.text, first->second));
      }
      parent.key = std::move(node);
      return;
    }
    if (parent.key) {
      node.key = parent.key->text;
      node.place = parent.key->place;
      parent.key.reset();
    }
    parent.node.children.push_back(std::move(node));
  }

  std::string source_;
  YamlNode root_;
  std::vector<Unfinished> open_;
  std::map<YAML::anchor_t, Anchored> anchors_;
  std::size_t nodes_ = 0;
};

/// YAML forbids tabs in indentation, but editors put them there.
std::string with_indentation_in_spaces(std::string_view text) {
  constexpr std::size_t kTabStop = 8;
  std::string result;
  std::size_t line_start = 0;
  bool indenting = true;
  for (const char character : text) {
    if (indenting && character == '\t') {
      result.append(kTabStop - (result.size() - line_start) % kTabStop, ' ');
      continue;
    }
    result += character;
    indenting = character == '\n' || (indenting && character == ' ');
    if (character == '\n') line_start = result.size();
  }
  return result;
}

/// A hint at faults that an editor does not show, or that yaml-cpp's message does not explain.
std::string likely_cause(const YAML::Exception& error, std::string_view text) {
  if (text.contains("\u00A0"))
    return "; the file holds a no-break space, which is no space to YAML";
  if (text.contains("\n\t") && text.contains("\n "))
    return "; its indentation mixes tabs and spaces";
  if (error.msg != YAML::ErrorMsg::MAP_VALUE) return "";
  return "; here and just above, write 'key: value' with a space after the colon, indent alike, "
         "and put text that holds ': ' in quotes";
}

}  // namespace

YamlNode parse_yaml(std::string_view text, const std::string& source) {
  if (text.size() > kMaxYamlBytes) {
    throw InputError({source}, fmt::format("a YAML file may hold {} bytes at most", kMaxYamlBytes));
  }
  std::istringstream stream(with_indentation_in_spaces(text));
  TreeBuilder builder(source);
  try {
    YAML::Parser parser(stream);
    // Bounded, because yaml-cpp finds empty documents without end in text such as ", a".
    for (int documents = 1; parser.HandleNextDocument(builder); ++documents) {
      if (documents > 2) throw InputError({source}, "this is not a single YAML document");
    }
  } catch (const YAML::Exception& error) {
    throw InputError(builder.place_of(error.mark),
                     "not valid YAML: " + error.msg + likely_cause(error, text));
  }
  return builder.take_root();
}

}  // namespace earsim
