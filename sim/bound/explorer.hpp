// Follows every path through a routine at once. Paths that meet are merged into one that keeps the
// greater cost and only what both know, so the work grows with the instructions executed, not with
// the number of paths. Loops are followed pass by pass until a pass teaches nothing new.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim/bound/outline.hpp"
#include "sim/bound/stepper.hpp"

namespace earsim::bound {

/// Why there is no bound.
struct Obstacle {
  Address address = 0;
  std::string cause;
};

/// The worst of some runs of a routine.
struct Worst {
  Cost cost;
  std::optional<Obstacle> obstacle;
  bool reached = false;

  void include(const Worst& other);
};

class Explorer {
 public:
  Explorer(const ChipConfig& config, const Outline& outline, Stepper& stepper);

  /// From `start` to the return that ends its call. Notes the functions that it meets on the way.
  Worst explore(Address start, const Knowledge& knowledge);

  /// By function: the worst of its calls so far, and what was known where a jump entered it.
  std::vector<Worst> calls;
  std::vector<std::vector<Knowledge>> jump_entries;
  /// Some code that can run was not followed, so Stepper::writes() may lack its stores.
  bool lost_track = false;

 private:
  struct Path {
    Knowledge knowledge;
    Cost cost;
    std::vector<std::pair<JumpLoop, std::uint32_t>> jumps_back;  ///< of the loops that it is in
  };
  /// One call in progress.
  struct Activation {
    Worst worst;
    std::optional<Path> returned;
  };
  /// Paths are taken in the order of their addresses, and one that jumps back waits until the rest
  /// of its loop has been followed.
  using Turn = std::pair<std::uint64_t, std::int64_t>;
  /// One pass of a hardware loop's body, or all of a call.
  struct Region {
    Activation& activation;
    std::optional<Address> end;
    std::optional<Path> closed;
    std::optional<Path> broken;
    struct Waiting {
      Address address;
      Path path;
      std::optional<JumpLoop> loop;
    };
    std::map<Turn, Waiting> waiting;
    std::map<Turn, Knowledge> last_pass;
  };

  static void merge(Path& into, const Path& path);
  static void merge(std::optional<Path>& into, const Path& path);

  Activation run_call(Address start, const Knowledge& knowledge);
  void run_region(Region& region, Address start, Path path);
  bool starts_another_pass(Region& region, const Turn& turn, const JumpLoop& loop, Path& path);
  /// Returns whether `path` goes on to the next address.
  bool execute(Region& region, Address address, Path& path);
  /// Keeps a path apart for each value of HEAR_BUSY, until the program has acted on it.
  void follow_poll(Region& region, Address poll, const Path& path);
  bool follow_flow(Region& region, Address address, const Effect& effect, Path& path);
  bool call(Region& region, Address address, Address target, Path& path);
  void run_loop(Region& region, Address address, const Effect& effect, const Path& path);
  /// Returns whether `path` is still in the region.
  bool arrive(Region& region, Address from, Address to, Path& path);
  void send(Region& region, Address from, Address to, Path path);
  static void wait(Region& region, const Turn& turn, Region::Waiting waiting);
  static void obstruct(Region& region, Address address, const char* cause);
  void give_up(Region& region, Address address, const char* cause);

  const ChipConfig& config_;
  const Outline& outline_;
  Stepper& stepper_;
  Cost branch_;
  std::vector<Address> active_calls_;
  int open_loops_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace earsim::bound
