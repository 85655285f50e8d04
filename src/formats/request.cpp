#include <fmt/core.h>

#include <istream>
#include <iterator>
#include <utility>

#include "enprise/read.hpp"
#include "formats/fen.hpp"
#include "formats/size.hpp"
#include "formats/squares.hpp"
#include "formats/text.hpp"

namespace enprise {
namespace {

std::string whole_text(std::istream& input) { return {std::istreambuf_iterator<char>(input), {}}; }

}  // namespace

Board read_board(std::string_view text, const ReadOptions& options) {
  const Legend legend(options.legend, options.defined);
  auto lines = split(text, "\r\n");
  if (lines.size() == 1 && lines[0].find('/') != std::string_view::npos) {
    return read_fen(lines[0], legend, options.source);
  }
  if (!lines.empty() && is_digit(lines[0][0])) lines.erase(lines.begin());
  if (lines.empty()) throw InputError(options.source + " holds no board");
  Board board(std::ssize(lines), std::ssize(lines[0]));
  for (int row = 0; row < board.rows(); ++row) {
    if (lines[row].size() != lines[0].size()) throw InputError("the rows differ in length");
    for (int column = 0; column < board.columns(); ++column) {
      const auto content = legend.in_grid(lines[row][column]);
      if (!content) throw InputError("unknown character " + quote(lines[row].substr(column, 1)));
      put(board, *content, Square{row, column});
    }
  }
  return board;
}

Board read_board(std::istream& input, const ReadOptions& options) {
  return read_board(whole_text(input), options);
}

Question read_question(std::string_view name) {
  return static_cast<Question>(
      choose("the question", name, {"cover", "best", "place", "pack", "peace"}));
}

Problem read_problem(const Request& request) {
  const ReadOptions options{request.board_source, request.legend, read_definitions(request.define),
                            request.on_note};
  const Legend legend(options.legend, options.defined);
  if (!!request.board + !!request.board_stream + !!request.fen + !!request.size != 1) {
    throw InputError("give one board: a file, --fen TEXT or --size N");
  }
  Board board = request.size    ? board_of_size(*request.size)
                : request.fen   ? read_fen(*request.fen, legend, "--fen")
                : request.board ? read_board(*request.board, options)
                                : read_board(*request.board_stream, options);
  const bool put_target = put_items(request.put, legend, board);
  auto with = read_pieces(request.with, board, options.defined);
  Problem problem(request.question, std::move(board), std::move(with));
  if (request.size && !put_target) problem.targets = Targets::all;
  if (!request.targets.empty()) {
    problem.targets = static_cast<Targets>(choose("--targets", request.targets, {"marked", "all"}));
  }
  if (!request.wrap.empty()) {
    problem.wrap = static_cast<Wrap>(choose("--wrap", request.wrap, {"none", "cylinder", "torus"}));
  }
  problem.xray = request.xray;
  problem.total = request.total;
  problem.independent = request.independent;
  problem.fewest = request.fewest;
  if (request.weights || request.weights_stream != nullptr) {
    const std::string text =
        request.weights ? *request.weights : whole_text(*request.weights_stream);
    for (const auto word : split(text, " \t\r\n,")) {
      const auto weight = natural_number(word);
      if (!weight) throw InputError(quote(word) + " is not a weight");
      problem.weights.push_back(*weight);
    }
  }
  return problem;
}

}  // namespace enprise
