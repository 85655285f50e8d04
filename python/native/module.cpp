// enprise._native: the public C++ API, name for name. _native.pyi states its types, and the Python
// files beside that make it pleasant. This is the only file that knows pybind11.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <sstream>
#include <tuple>

#include "enprise/merge.hpp"
#include "enprise/picture.hpp"
#include "enprise/read.hpp"
#include "enprise/write.hpp"
#include "job.hpp"

// A placement stays bit planes until Python asks for its pieces.
PYBIND11_MAKE_OPAQUE(enprise::Placement)

namespace enprise::python {
namespace {

namespace py = pybind11;

/// Not gil_scoped_release: a daemon thread that outlives the interpreter is unwound as it takes
/// the lock back, and inside a destructor that aborts the process.
template <class Work>
auto without_gil(Work work) {
  std::optional<decltype(work())> result;
  std::exception_ptr fault;
  PyThreadState* state = PyEval_SaveThread();
  try {
    result.emplace(work());
  } catch (...) {
    fault = std::current_exception();
  }
  PyEval_RestoreThread(state);
  if (fault) std::rethrow_exception(fault);
  return *std::move(result);
}

template <class Write>
std::string written(Write write) {
  return without_gil([&] {
    std::ostringstream out;
    write(out);
    return std::move(out).str();
  });
}

auto pieces_of(const Placement& placement) {
  std::vector<std::tuple<std::string, std::string, std::string, int, int>> pieces;
  for (const PieceGroup& group : placement) {
    const std::string symbol = group.piece.symbol();
    group.squares.for_each([&](Square square) {
      pieces.emplace_back(symbol, group.colour == Colour::white ? "white" : "black",
                          name_of(square, group.squares.rows()), square.row, square.column);
    });
  }
  return pieces;
}

void bind_problems(py::module_& module) {
  py::class_<Request>(module, "Request")
      .def(py::init([](const std::string& question) { return Request{read_question(question)}; }))
      .def_readwrite("board", &Request::board)
      .def_readwrite("board_source", &Request::board_source)
      .def_readwrite("fen", &Request::fen)
      .def_readwrite("size", &Request::size)
      .def_readwrite("put", &Request::put)
      .def_readwrite("legend", &Request::legend)
      .def_readwrite("pieces", &Request::with)
      .def_readwrite("define", &Request::define)
      .def_readwrite("targets", &Request::targets)
      .def_readwrite("wrap", &Request::wrap)
      .def_readwrite("weights", &Request::weights)
      .def_readwrite("xray", &Request::xray)
      .def_readwrite("total", &Request::total)
      .def_readwrite("independent", &Request::independent)
      .def_readwrite("fewest", &Request::fewest);
  py::class_<Problem, std::shared_ptr<Problem>>(module, "Problem")
      .def_property_readonly("rows", [](const Problem& self) { return self.board.rows(); })
      .def_property_readonly("columns", [](const Problem& self) { return self.board.columns(); });
  py::class_<Placement>(module, "Placement").def("pieces", pieces_of);

  module.def("read_problem", [](Request request) {
    return without_gil([&] {
      std::vector<std::string> remarks;
      request.on_note = [&](const std::string& note) { remarks.push_back(note); };
      auto problem = std::make_shared<Problem>(read_problem(request));
      for (std::string& note : notes(*problem)) remarks.push_back(std::move(note));
      return std::pair(problem, remarks);
    });
  });
  module.def("read_placement", [](const std::string& text, const Problem& problem) {
    return read_placement(text, problem);
  });
  module.def("fingerprint", [](const Problem& problem) { return fingerprint(problem); });
  module.def("check", [](const Problem& problem, const Placement& placement) {
    const Verdict verdict = without_gil([&] { return check(problem, placement); });
    return std::tuple(verdict.valid, verdict.value, verdict.reason);
  });
}

void bind_solving(py::module_& module) {
  py::class_<Options>(module, "Options")
      .def(py::init<>())
      .def_readwrite("count", &Options::count)
      .def_readwrite("count_only", &Options::count_only)
      .def_readwrite("distinct", &Options::distinct)
      .def_readwrite("any_size", &Options::any_size)
      .def_readwrite("by_size", &Options::by_size)
      .def_readwrite("mod", &Options::modulus)
      .def_readwrite("time_limit", &Options::time_limit)
      .def_readwrite("memory_limit", &Options::memory_limit)
      .def_readwrite("threads", &Options::threads)
      .def_readwrite("engine", &Options::engine)
      .def_readwrite("checkpoint", &Options::checkpoint)
      .def_readwrite("start_from", &Options::start_from)
      .def_property("shard", nullptr, [](Options& self, std::pair<int, int> shard) {
        self.shard = {shard.first, shard.second};
      });
  py::class_<Count>(module, "Count").def_property_readonly("decimal", &Count::decimal);
  py::class_<Result>(module, "Result")
      .def_property_readonly("status",
                             [](const Result& self) { return static_cast<int>(self.status); })
      .def_readonly("value", &Result::value)
      .def_readonly("bound", &Result::bound)
      .def_readonly("placement", &Result::placement)
      .def_readonly("count", &Result::count)
      .def_readonly("by_size", &Result::by_size)
      .def_readonly("reason", &Result::reason)
      .def_readonly("engine", &Result::engine)
      .def_readonly("seconds", &Result::seconds);
  py::class_<Job>(module, "Job")
      .def(py::init<std::shared_ptr<Problem>, Options, bool>())
      .def("poll",
           [](Job& self, double seconds) {
             auto [finished, placements, now] = without_gil([&] { return self.poll(seconds); });
             return std::tuple(finished, std::move(placements),
                               std::tuple(now.seconds, now.value, now.bound, now.fraction));
           })
      .def("cancel", &Job::cancel)
      .def("take_result", &Job::take_result);
  module.def("engine_names", engine_names);
  module.def("piece_names", Piece::built_in_names);
}

void bind_stored(py::module_& module) {
  py::class_<StoredResults>(module, "StoredResults").def(py::init<std::string, std::string>());
  module.def("read_start", read_start);
  module.def("merge", [](const std::vector<StoredResults>& parts) {
    Merged merged = without_gil([&] { return merge(parts); });
    return std::tuple(fingerprint(merged.problem), merged.options, std::move(merged.result));
  });
}

void bind_writers(py::module_& module) {
  module.def("summary", [](const Problem& problem, const Options& options, const Result& result) {
    return summary(problem, options, result);
  });
  module.def("text", [](const Problem& problem, const Options& options, const Result& result) {
    return written([&](std::ostream& out) { write_text(out, problem, options, result); });
  });
  module.def("json", [](const Problem& problem, const Options& options, const Result& result) {
    return written([&](std::ostream& out) { write_json(out, problem, options, result); });
  });
  module.def("diagram", [](const Problem& problem, const Placement& placement, bool as_fen) {
    return written([&](std::ostream& out) {
      const Options options;
      PlacementWriter(out, problem, options, as_fen ? Notation::fen : Notation::grid)
          .write(placement);
    });
  });
  py::class_<Picture>(module, "Picture")
      .def(py::init([](const Problem& problem, bool attack_lines, bool heat_map, bool coordinates) {
             return std::make_unique<Picture>(problem,
                                              PictureStyle{attack_lines, heat_map, coordinates});
           }),
           py::keep_alive<1, 2>())
      .def("add", &Picture::add)
      .def("svg", [](const Picture& self, const std::string& title) {
        return written([&](std::ostream& out) { self.write(out, title); });
      });
}

}  // namespace
}  // namespace enprise::python

// InputError is a std::invalid_argument, which arrives as ValueError.
PYBIND11_MODULE(_native, module) {
  module.attr("version") = ENPRISE_VERSION;
  enprise::python::bind_problems(module);
  enprise::python::bind_solving(module);
  enprise::python::bind_stored(module);
  enprise::python::bind_writers(module);
}
