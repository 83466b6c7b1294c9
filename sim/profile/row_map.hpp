// The row of the profile to which each instruction, and each step of a chain, belongs.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "models/counters.hpp"

namespace earsim {

class RowMap {
 public:
  explicit RowMap(const Image& image);

  std::size_t cfx_row(Address address) const {
    return address < cfx_rows_.size() ? cfx_rows_[address] : cfx_names.size() - 1;
  }
  std::size_t hear_row(Address step) const {
    const auto found = hear_rows_.find(step);
    return found == hear_rows_.end() ? hear_names.size() - 1 : found->second;
  }
  const std::string& name_at(Space space, Address address) const {
    return space == Space::kP ? cfx_names[cfx_row(address)] : hear_names[hear_row(address)];
  }

  const std::vector<std::string> cfx_names;
  const std::vector<std::string> hear_names;

 private:
  std::vector<std::size_t> cfx_rows_;
  std::map<Address, std::size_t> hear_rows_;
};

}  // namespace earsim
