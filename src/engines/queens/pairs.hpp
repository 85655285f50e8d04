#pragma once

#include <gmpxx.h>

#include <functional>
#include <vector>

#include "engines/queens/words.hpp"

namespace enprise::queens {

/// Counts the pairs of a word from one list and a word from another that share no bit. One counter
/// serves one thread and keeps its memory between counts.
class PairCounter {
 public:
  /// Takes a list in batches, so that memory stays bounded.
  class Batch {
   public:
    Batch(Words& words, std::size_t longest, Run& run, std::function<void()> use)
        : words_(words), longest_(longest), run_(run), use_(std::move(use)) {
      words.clear();
    }

    /// Calls `write(Word*)`, which writes at most `most` words and returns their end.
    template <class Write>
    void add(std::size_t most, Write&& write) {
      words_.end_at(write(words_.make_room(most, run_)));
      if (words_.size() >= longest_) flush();
    }
    void flush() {
      if (words_.size() != 0) use_();
      words_.clear();
    }

   private:
    Words& words_;
    std::size_t longest_;
    Run& run_;
    std::function<void()> use_;
  };
  using List = std::function<void(Batch&)>;

  explicit PairCounter(const Vectors& vectors = usable_vectors().back(),
                       std::size_t longest_batch = std::size_t{1} << 21)
      : vectors_(vectors), longest_batch_(longest_batch) {}

  const Vectors& vectors() const { return vectors_; }
  /// Words use only their lowest `bits` bits, and those most often shared should be the highest.
  /// The second list is made again for each batch of the first.
  mpz_class count(const List& first, const List& second, int bits, Run& run);
  /// Roughly how many nanoseconds that takes for lists of these lengths.
  double cost(double first, double second, int bits) const;

 private:
  struct Plan {
    double cost;
    std::size_t shape;
    int key_bits;
  };

  Plan plan(double words, double queries, int bits) const;
  std::uint64_t count(std::span<const Word> words, std::span<const Word> queries, int bits,
                      Run& run);
  void sort(std::span<const Word> words, int key_start, int key_bits, Words& sorted, Run& run);

  Vectors vectors_;
  std::size_t longest_batch_;
  Words first_;
  Words second_;
  Words sorted_words_;
  Words sorted_queries_;
  std::vector<std::uint32_t> places_;
  std::vector<Bucket> buckets_;
};

}  // namespace enprise::queens
