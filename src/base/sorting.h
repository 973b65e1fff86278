#pragma once

#include <algorithm>
#include <vector>

namespace quod {

template <class Item>
void sort_once_each(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

}  // namespace quod
