#pragma once

#include "base/budget.h"

namespace quod {

/// Reserves the memory for a hash table's growth if one more entry would cause it.
template <class Table>
void reserve_growth(const Table& table, Budget& budget) {
  if (table.size() == table.capacity() - (table.capacity() / 8)) {
    budget.reserve(2 * table.capacity() * (sizeof(typename Table::value_type) + 1));
  }
}

}  // namespace quod
