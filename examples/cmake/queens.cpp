#include <enprise/read.hpp>
#include <enprise/solve.hpp>
#include <iostream>

int main() {
  using namespace enprise;
  try {
    const Problem problem = read_problem({.question = Question::cover, .size = "8", .with = "Q"});
    const Result result = solve(problem, {.count = true, .time_limit = 60});
    if (result.status != Status::solved) return 1;
    std::cout << *result.value << " queens, in " << result.count->decimal() << " ways\n";
  } catch (const InputError& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
