#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "enprise/square.hpp"

// Whole-row and whole-board operations on bit planes. Operands have the same size.
namespace enprise {

using Word = std::uint64_t;
using Row = std::span<const Word>;
using EditRow = std::span<Word>;

constexpr std::size_t words_for(std::int64_t bits) { return (bits + 63) / 64; }

/// Clears the bits past the last column.
inline void trim(EditRow row, int columns) {
  if (columns % 64 != 0) row.back() &= (Word{1} << (columns % 64)) - 1;
}

/// Sets `out` to `row` moved `right` columns (left if negative), cut to `columns`.
void shift_row(Row row, int right, int columns, EditRow out);
void unite_row(EditRow into, Row other);
void subtract_row(EditRow from, Row other);
void intersect_row(EditRow into, Row other);
std::int64_t count_row(Row row);
std::optional<int> first_column(Row row);

void unite(SquareSet& into, const SquareSet& other);
std::optional<Square> first_common(const SquareSet& a, const SquareSet& b);

}  // namespace enprise
