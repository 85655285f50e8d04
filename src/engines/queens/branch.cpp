#include "engines/queens/branch.hpp"

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <iterator>
#include <utility>

namespace enprise::queens {
namespace {

/// The images of `square`, if no placement can hold two of them; else those in its own row.
std::vector<Square> rival_images(const Grid& grid, const std::vector<Symmetry>& group,
                                 Square square) {
  std::vector<Square> images;
  images.reserve(group.size());
  for (const Symmetry& map : group) images.push_back(grid.image(map, square));
  std::sort(images.begin(), images.end());
  images.erase(std::unique(images.begin(), images.end()), images.end());
  // The group moves `square` to each of the others, so its own conflicts settle all pairs.
  const auto spared = [&](Square image) { return !grid.conflict(square, image); };
  if (std::any_of(images.begin(), images.end(), spared)) {
    std::erase_if(images, [&](Square image) { return image.row != square.row; });
  }
  return images;
}

bool has_room(const Share& share, int least) {
  const int more = least - static_cast<int>(share.placed.size());
  return std::ssize(share.live_rows()) >= more && std::popcount(share.live_columns()) >= more;
}

}  // namespace

// Of a set of rival images a placement holds at most one, and each is held equally often.
std::vector<Share> branch_on_row(const Grid& grid, const Share& share, int row, int least) {
  std::vector<Share> parts;
  const auto keep = [&](Share part) {
    if (!has_room(part, least)) return;
    part.narrow_group(grid);
    parts.push_back(std::move(part));
  };
  Share rest = share;
  while (rest.open[row] != 0) {
    const Square square{row, std::countr_zero(rest.open[row])};
    const std::vector<Square> images = rival_images(grid, rest.group, square);
    Share part = rest;
    part.place(grid, square);
    part.multiplicity *= static_cast<int>(images.size());
    keep(std::move(part));
    for (const Square image : images) rest.open[image.row] &= ~bit(image.column);
    rest.narrow_group(grid);
  }
  keep(std::move(rest));
  return parts;
}

std::vector<Share> branch_on_rows(const Grid& grid, const Share& share, int least,
                                  std::size_t wanted, const Poll& poll) {
  // A middle row has the most symmetries, and its piece strikes the most squares. Once they are
  // used up, the row with the least choice comes first.
  const auto more_central = [&](int a, int b) {
    return std::abs(2 * a + 1 - grid.rows()) < std::abs(2 * b + 1 - grid.rows());
  };
  std::vector<Share> parts;
  std::deque<Share> waiting{share};
  while (!waiting.empty() && parts.size() + waiting.size() < wanted) {
    Share next = std::move(waiting.front());
    waiting.pop_front();
    const std::vector<int> rows = next.live_rows();
    if (rows.empty()) {
      parts.push_back(std::move(next));
      continue;
    }
    poll(std::int64_t{500} * grid.columns() * std::ssize(next.group));
    const auto goes_before = [&](int a, int b) {
      const int fewer = std::popcount(next.open[b]) - std::popcount(next.open[a]);
      return fewer == 0 || next.group.size() > 1 ? more_central(a, b) : fewer > 0;
    };
    const int row = *std::min_element(rows.begin(), rows.end(), goes_before);
    for (Share& part : branch_on_row(grid, next, row, least)) waiting.push_back(std::move(part));
  }
  std::move(waiting.begin(), waiting.end(), std::back_inserter(parts));
  return parts;
}

}  // namespace enprise::queens
