#include "judge.hpp"

#include <fmt/core.h>

#include <limits>

#include "enprise/error.hpp"
#include "files.hpp"

namespace enprise::cli {
namespace {

Positional contest_input() { return {"FILE", "an input; the default is standard input"}; }

contest::Instance instance_from(const contest::Task& task, const Arguments& arguments) {
  Input input(arguments.text("FILE").value_or("-"));
  contest::Instance instance = task.read(input.stream(), input.name());
  for (const std::string& remark : instance.notes) note(remark);
  return instance;
}

int judge_solve(const Arguments& arguments) {
  const contest::Task task = contest_from(arguments);
  write_file("-", fmt::format("{}\n", task.answer(instance_from(task, arguments))));
  return exit_code::answered;
}

int judge_explain(const Arguments& arguments) {
  const contest::Task task = contest_from(arguments);
  const auto markup =
      arguments.text("--format") == "markdown" ? contest::Markup::markdown : contest::Markup::text;
  write_file("-", task.explain(instance_from(task, arguments), markup));
  return exit_code::answered;
}

int judge_validate(const Arguments& arguments) {
  const contest::Task task = contest_from(arguments);
  const auto codes = arguments.text("--exit-codes");
  Input input(arguments.text("FILE").value_or("-"));
  try {
    task.validate(input.stream(), input.name());
  } catch (const InputError& error) {
    complain(error.what());
    return !codes ? exit_code::bad_input : codes == "kattis" ? 43 : 3;
  }
  return codes == "kattis" ? 42 : exit_code::answered;
}

int judge_generate(const Arguments& arguments) {
  const contest::Task task = contest_from(arguments);
  std::string text;
  if (arguments.has("--kinds")) {
    for (const contest::Kind& kind : task.kinds()) {
      text += fmt::format("{:20}{}\n", kind.name, kind.purpose);
    }
  } else {
    const auto seed = arguments.natural("--seed");
    if (!seed) throw InputError("generate needs --seed N: any whole number");
    const auto size = arguments.integer("--size", 0, std::numeric_limits<int>::max());
    text = task.generate(*seed, arguments.text("--kind").value_or("random"), size);
  }
  write_file(arguments.text("--output").value_or("-"), text);
  return exit_code::answered;
}

}  // namespace

Positional contest_positional() {
  Positional positional{.name = "PROBLEM", .help = "a name or a contest number", .required = true};
  for (const contest::Task& task : contest::Task::all()) {
    positional.choices.push_back(task.about().name);
    positional.choices.push_back(task.about().alias);
  }
  return positional;
}

contest::Task contest_from(const Arguments& arguments) {
  return contest::Task::named(arguments.text("PROBLEM").value_or(""));
}

Command judge_command() {
  const Positional problem = contest_positional();
  return {
      .name = "judge",
      .help = "solve, explain and test contest problems",
      .subcommands =
          {{.name = "solve",
            .help = "print what the contest's judge expects",
            .positionals = {problem, contest_input()},
            .examples = {{"enprise judge solve pawns-revenge board.in", "the fewest pawns, or -1"}},
            .run = judge_solve},
           {.name = "explain",
            .help = "work an input through, with the proof of its answer",
            .positionals = {problem, contest_input()},
            .flags = {{"--format", "FORMAT", "the default is text", {"text", "markdown"}}},
            .run = judge_explain},
           {.name = "validate",
            .help = "check that an input keeps to the statement, byte for byte",
            .description = "Exits with 0 if it does. If not, names the line, column and cause and "
                           "exits with 2.",
            .positionals = {problem, contest_input()},
            .flags = {{"--exit-codes",
                       "STYLE",
                       "exit with 0 or 3 as testlib does, or with 42 or 43 as Kattis does",
                       {"testlib", "kattis"}}},
            .run = judge_validate},
           {.name = "generate",
            .help = "print a valid input, the same on every platform",
            .positionals = {problem},
            .flags = {{"--seed", "N", "which input"},
                      {"--size", "N", "the side of the board; the default is a small one"},
                      {"--kind", "NAME", "an edge case or a family; the default is random"},
                      {"--kinds", "", "list the problem's kinds instead"},
                      {"--output", "FILE", "write it there"}},
            .examples = {{"enprise judge generate pawns-revenge --seed 1 --kind dense --size 50",
                          "a crowded board that has a solution"}},
            .run = judge_generate},
           judge_stress_command(),
           judge_package_command()},
  };
}

}  // namespace enprise::cli
