#include <fmt/core.h>

#include "enprise/write.hpp"
#include "problem_flags.hpp"

namespace enprise::cli {
namespace {

int run_check(const Arguments& arguments) {
  const bool as_json = arguments.text("--format") == "json";
  if (as_json && arguments.has("--quiet")) {
    throw InputError("-q and --format json ask for different output; drop one");
  }
  const Problem problem = problem_from(arguments, question_from(arguments));
  std::string pieces;
  for (const std::string& list : arguments.list("--placement")) pieces += list + ",";
  const Verdict verdict = check(problem, read_placement(pieces, problem));
  Output output(arguments.text("--output").value_or("-"));
  if (as_json) {
    write_json(output.stream(), problem, verdict);
  } else if (arguments.has("--quiet")) {
    output.stream() << (verdict.valid ? verdict.value : -1) << '\n';
  } else if (verdict.valid) {
    output.stream() << fmt::format("The placement is valid, and its value is {}.\n", verdict.value);
  } else {
    output.stream() << fmt::format("The placement is not valid: {}.\n", verdict.reason);
  }
  output.commit();
  return verdict.valid ? exit_code::answered : exit_code::negative;
}

}  // namespace

Command check_command() {
  Command command{
      .name = "check",
      .help = "whether a placement is valid, and its value",
      .description = "Judges the placement by the rules alone; it need not be the best one.",
      .positionals = {question_positional(), board_positional()},
      .flags = problem_flags(),
      .examples = {{"enprise check place --size 4 --with 4Q --placement Qa2,Qb4,Qc1,Qd3",
                    "four queens with no attacks"}},
      .run = run_check};
  add_flags(command.flags,
            {{.name = "--placement",
              .value = "LIST",
              .help = "the new pieces: Qa1,Qb3,zebra@c3; a lower-case letter is a black piece",
              .repeatable = true,
              .required = true},
             {"--format", "FORMAT", "how to write the verdict", {"text", "json"}},
             {.name = "--output", .value = "FILE", .help = "write it there", .short_name = "-o"},
             {.name = "--quiet", .help = "the value alone, or -1", .short_name = "-q"}},
            "What to check");
  return command;
}

}  // namespace enprise::cli
