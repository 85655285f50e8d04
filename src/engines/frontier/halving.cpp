// If a symmetry turns the sweep end for end, a placement or its image does at least as well in the
// first half as in the second. So the first half may be held to half the floor, which halves the
// slack between bound and floor, on which the number of states depends exponentially.
#include <algorithm>

#include "engines/frontier/relaxation.hpp"

namespace enprise::frontier {

std::vector<int> Relaxation::column_images(std::span<const int> option_images) const {
  std::vector<int> images;
  for (const Column& column : columns_) {
    const int image = option_images[column.option];
    if (column_of_[image] == no_column || option_images[image] != column.option) return {};
    images.push_back(column_of_[image]);
  }
  return images;
}

std::size_t Relaxation::halve(std::span<const std::vector<int>> symmetries,
                              std::span<const float> prices) {
  std::vector<int> images;
  std::ptrdiff_t longest = 0;
  for (const std::vector<int>& symmetry : symmetries) {
    std::vector<int> candidate = column_images(symmetry);
    int first_half = 0;
    while (first_half < candidate.size() && candidate[first_half] > first_half) ++first_half;
    if (first_half <= longest) continue;
    longest = first_half;
    images = std::move(candidate);
  }
  if (longest * 4 < std::ssize(columns_)) return 0;

  // Any split of each gain will do in which an option and its image make a whole. This one follows
  // the prices of the rows on each side, so that the half has half the bound of the whole.
  const auto sign = [](int n) { return (n > 0 ? 1 : 0) - (n < 0 ? 1 : 0); };
  const auto side = [&](int c) { return sign(images[c] - c); };
  std::vector<double> leaning;
  for (int c = 0; c < columns_.size(); ++c) leaning.push_back(columns_[c].gain * side(c));
  for (int r = 0; r < rows_.size(); ++r) {
    int sides = 0;
    for (const int c : rows_[r].columns) sides += side(c);
    for (const int c : rows_[r].columns) leaning[c] += 1.0 * prices[r] * (sign(sides) - side(c));
  }
  std::size_t unchanged = plan_.steps.size();
  for (int c = 0; c < columns_.size(); ++c) {
    const double share = (columns_[c].gain + (leaning[c] - leaning[images[c]]) / 2) / 2;
    if (share != columns_[c].gain) unchanged = std::min(unchanged, columns_[c].step);
    columns_[c].gain = share;
  }

  // What costs nothing covers its targets for free, and what gains nothing crowds no clique.
  const auto is_free = [&](int c) { return columns_[c].gain == 0; };
  std::erase_if(rows_, [&](Row& row) {
    return std::erase_if(row.columns, is_free) != 0 && (row.item >= 0 || row.columns.empty());
  });
  while (!columns_.empty() && columns_.back().gain == 0) columns_.pop_back();
  index_rows();
  return unchanged;
}

}  // namespace enprise::frontier
