#include <fmt/core.h>

#include <utility>

#include "enprise/error.hpp"
#include "formats/json.hpp"
#include "formats/text.hpp"
#include "stored/codec.hpp"
#include "stored/durable_file.hpp"

namespace enprise {
namespace stored {
namespace {

constexpr const char* checkpoint_kind = "enprise checkpoint";

Json from_symmetry(const Symmetry& map) {
  return {{"transposes", map.transposes},
          {"flips_rows", map.flips_rows},
          {"flips_columns", map.flips_columns},
          {"down", map.down},
          {"right", map.right},
          {"swaps_shades", map.swaps_shades}};
}

Symmetry to_symmetry(const Json& json) {
  return {json.at("transposes"), json.at("flips_rows"), json.at("flips_columns"),
          json.at("down"),       json.at("right"),      json.at("swaps_shades")};
}

std::string name_of_lines(const LineRule& line) {
  return fmt::format("{}_{}", line.occupied ? "occupied" : "vacant",
                     line.is_row ? "ranks" : "files");
}

Json from_stage(const Rules& rules, const std::optional<Stage>& stage) {
  if (!stage) return nullptr;
  Json units = Json::array();
  for (const Work& work : stage->work) {
    Json& unit = units.emplace_back();
    unit["forced"] = from_picks(rules, work.unit.restriction.forced);
    unit["forbidden"] = from_picks(rules, work.unit.restriction.forbidden);
    for (const LineRule& line : work.unit.restriction.lines) {
      const int number = line.is_row ? rules.geometry.rows - line.index : line.index + 1;
      unit[name_of_lines(line)].push_back(number);
    }
    unit["multiplicity"] = work.unit.multiplicity;
    if (work.fixed_by) unit["fixed_by"] = from_symmetry(*work.fixed_by);
    if (work.tally) unit["done"] = from_tally(*work.tally);
  }
  return {{"plan", stage->plan}, {"divisor", stage->divisor}, {"units", std::move(units)}};
}

std::optional<Stage> to_stage(const Rules& rules, const Json& json) {
  if (json.is_null()) return std::nullopt;
  Stage stage{json.at("plan"), {}, json.at("divisor")};
  for (const Json& unit : json.at("units")) {
    Work& work = stage.work.emplace_back();
    work.unit = {{to_picks(rules, unit.at("forced")), to_picks(rules, unit.at("forbidden"))},
                 unit.at("multiplicity")};
    for (LineRule line :
         {LineRule{true, 0, true}, {true, 0, false}, {false, 0, true}, {false, 0, false}}) {
      for (const int number : unit.value(name_of_lines(line), std::vector<int>{})) {
        if (number < 1 || number > (line.is_row ? rules.geometry.rows : rules.geometry.columns)) {
          throw InputError("a line is off the board");
        }
        line.index = line.is_row ? rules.geometry.rows - number : number - 1;
        work.unit.restriction.lines.push_back(line);
      }
    }
    if (unit.contains("fixed_by")) work.fixed_by = to_symmetry(unit.at("fixed_by"));
    if (unit.contains("done")) work.tally = to_tally(unit.at("done"));
  }
  return stage;
}

std::string title_of(const Problem& problem) {
  return fmt::format("{} with {} on {} x {}", name_of(problem.question), with_list(problem),
                     problem.board.rows(), problem.board.columns());
}

/// Empty if the checkpoint is this run's own.
std::string how_it_differs(const Json& json, const Rules& rules, const Options& options) {
  if (json.at("problem").at("fingerprint") != fingerprint(rules.problem)) {
    const std::string title = json.at("problem").at("title");
    return fmt::format("another problem, {}{}", quote(title),
                       title == title_of(rules.problem) ? " with other squares or rules" : "");
  }
  if (json.at("request") == from_request(options)) return {};
  const Options asked = to_request(json.at("request"));
  const Shard shard = asked.shard.value();
  return fmt::format(
      "another run of this problem ({}, {})", describe_request(asked),
      shard.of == 1 ? "no shards" : fmt::format("shard {}/{}", shard.index, shard.of));
}

}  // namespace
}  // namespace stored

std::optional<Ledger> read_checkpoint(const Rules& rules, const Options& options) {
  using stored::Json;
  const std::string& path = options.checkpoint;
  std::optional<std::string> text = read_if_there(path);
  if (!text) return std::nullopt;
  std::vector<Json> values = stored::parse({path, std::move(*text)}, "a checkpoint");
  if (values.size() != 1 || values[0]["kind"] != stored::checkpoint_kind) {
    throw InputError(fmt::format("{} is not a checkpoint", path));
  }
  Ledger ledger;
  std::string difference;
  stored::open_sealed(std::move(values[0]), path, [&](const Json& json) {
    difference = stored::how_it_differs(json, rules, options);
    if (!difference.empty()) return;
    ledger.best = stored::to_placement(rules, json.at("best"));
    if (!json.at("bound").is_null()) ledger.bound = std::stoll(json.at("bound").get<std::string>());
    ledger.search = stored::to_stage(rules, json.at("search"));
    ledger.count = stored::to_stage(rules, json.at("count"));
  });
  if (difference.empty()) return ledger;
  throw InputError(fmt::format("{} is the checkpoint of {}; name another file", path, difference));
}

void write_checkpoint(const Rules& rules, const Options& options, const Ledger& ledger) {
  using stored::Json;
  Json json;
  json["kind"] = stored::checkpoint_kind;
  json["problem"] = {{"title", stored::title_of(rules.problem)},
                     {"fingerprint", fingerprint(rules.problem)}};
  json["request"] = stored::from_request(options);
  json["best"] = stored::from_placement(rules, ledger.best);
  json["bound"] = ledger.bound ? Json(std::to_string(*ledger.bound)) : Json();
  json["search"] = stored::from_stage(rules, ledger.search);
  json["count"] = stored::from_stage(rules, ledger.count);
  replace_durably(options.checkpoint, stored::text_of(stored::sealed(std::move(json))) + '\n');
}

}  // namespace enprise
