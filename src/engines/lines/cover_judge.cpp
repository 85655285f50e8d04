#include "engines/lines/cover_judge.hpp"

#include <algorithm>
#include <vector>

#include "engines/lines/crossing_search.hpp"
#include "model/cpu.hpp"

namespace enprise::lines {
namespace {

class CoverJudge final : public Judge {
 public:
  CoverJudge(const CoverGrid& grid, const LineWalk& walk, const CoverHunt& hunt)
      : grid_(grid),
        hunt_(hunt),
        pieces_(hunt.pieces),
        matchings_(walk.order().size() + 1),
        narrow_(grid, walk.order(), pieces_, [this](auto options) { return take(options); }),
        wide_(grid, walk.order(), pieces_, [this](auto options) { return take(options); }) {}

  bool allows(Choice choice, int line, Run& run) override {
    if (misses_ != 0) misses_ = hunt_.misses(run);
    return with_best_cpu([&] {
      const Lines half = line < longest_side ? row_half : ~row_half;
      DiagonalMatching& matching = matchings_[std::popcount(choice.blank)];
      if ((choice.marked >> line & 1) != 0) {
        return std::popcount(choice.marked & half) <= pieces_ &&
               (grid_.options_on[line] & ~choice.blank) != 0 &&
               matching.size() <= diagonals_allowed(choice);
      }
      if (grid_.one_a_line && std::popcount(grid_.all_lines & half & ~choice.blank) < pieces_) {
        return false;
      }
      if (!grid_.keeps_to_diagonals) return true;
      run.tick(80);
      matching = matchings_[std::popcount(choice.blank) - 1];
      for_each_member(grid_.targets_on[line] & choice.blank, [&](int other) {
        const auto cell = grid_.cells[std::min(line, other)][std::max(line, other) - longest_side];
        matching.add(cell.falling, cell.rising);
      });
      const int allowed = diagonals_allowed(choice);
      return matching.ceiling() < allowed || fits(matching, allowed);
    });
  }

  bool finish(Choice choice, int images, Run& run) override {
    misses_ = hunt_.misses(run);
    if (misses_ < 0) return false;
    DiagonalMatching& matching = matchings_[std::popcount(choice.blank)];
    if (!with_best_cpu([&] { return fits(matching, diagonals_allowed(choice)); })) return true;
    choice_ = choice;
    images_ = images;
    run_ = &run;
    const int crossings =
        std::popcount(rows_of(choice.blank)) * std::popcount(columns_of(choice.blank));
    // Where none may be missed, the outermost crossings are enough to go by.
    return crossings <= Bits<1>::capacity || misses_ == 0
               ? narrow_.search(choice, matching, misses_, run)
               : wide_.search(choice, matching, misses_, run);
  }

 private:
  /// The largest matching of crossings that the pieces could cope with.
  int diagonals_allowed(Choice choice) const {
    if (!grid_.needs_company || !grid_.keeps_to_diagonals || misses_ != 0) {
      return 2 * pieces_ + misses_;
    }
    // Each piece shares a line with another, which saves a line for every two of them.
    const int all_lines = 4 * pieces_ - (pieces_ + 1) / 2;
    return std::min(2 * pieces_, all_lines - std::popcount(choice.marked));
  }

  bool fits(DiagonalMatching& matching, int allowed) const {
    matching.grow(allowed);
    // A piece has both its diagonals on one colour, so an odd number there wastes one.
    const bool wastes = misses_ == 0 && matching.size() == 2 * pieces_ &&
                        std::popcount(matching.matched_falling() & grid_.one_colour) % 2 != 0;
    return matching.size() <= allowed && !wastes;
  }

  bool take(std::span<const int> options) {
    if (grid_.misses(options) > misses_) return true;
    hunt_.found(options, choice_, images_, *run_);
    misses_ = hunt_.misses(*run_);
    return misses_ >= 0;
  }

  const CoverGrid& grid_;
  const CoverHunt& hunt_;
  const int pieces_;
  std::vector<DiagonalMatching> matchings_;  // by the number of blank lines
  CrossingSearch<1> narrow_;
  CrossingSearch<4> wide_;
  int misses_ = 1;
  Choice choice_;
  int images_ = 1;
  Run* run_ = nullptr;
};

}  // namespace

std::unique_ptr<Judge> cover_judge(const CoverGrid& grid, const LineWalk& walk,
                                   const CoverHunt& hunt) {
  return std::make_unique<CoverJudge>(grid, walk, hunt);
}

}  // namespace enprise::lines
