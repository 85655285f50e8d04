"""python -m peers.solve cpsat|highs INSTANCE SECONDS: prints one JSON line.

Each solver runs in an environment of its own. The time leaves out building the model.
"""

from __future__ import annotations

import importlib
import json
import sys
import time
from dataclasses import asdict, dataclass
from typing import Any

from peers.models import Model, build


@dataclass
class Answer:
    value: int | None
    proven: bool
    seconds: float


def load_cpsat(target: Any, model: Model) -> None:
    """State each row as the tightest native constraint CP-SAT has for it."""
    x = [target.NewBoolVar("") for _ in range(model.size)]
    for row in model.rows:
        literals = [x[i] for i in row.plus] + [x[i].Not() for i in row.minus]
        low = max(row.low + len(row.minus), 0)
        high = min(row.high + len(row.minus), len(literals))
        if (low, high) == (1, 1):
            target.AddExactlyOne(literals)
        elif (low, high) == (0, 1):
            target.AddAtMostOne(literals)
        elif (low, high) == (1, len(literals)):
            target.AddBoolOr(literals)
        else:
            target.AddLinearConstraint(sum(literals), int(low), int(high))
    if model.objective:
        optimise = target.Maximize if model.maximise else target.Minimize
        optimise(sum(x[i] for i in model.objective))


def solve_cpsat(model: Model, limit: float) -> Answer:
    cp_model = importlib.import_module("ortools.sat.python.cp_model")
    target = cp_model.CpModel()
    load_cpsat(target, model)
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = limit
    solver.parameters.num_search_workers = 8  # fewer would drop its best strategies
    start = time.perf_counter()
    status = solver.Solve(target)
    seconds = time.perf_counter() - start
    found = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    value = round(solver.ObjectiveValue()) if found and model.objective else None
    return Answer(value, status in (cp_model.OPTIMAL, cp_model.INFEASIBLE), seconds)


def solve_highs(model: Model, limit: float) -> Answer:
    highspy = importlib.import_module("highspy")
    starts: list[int] = []
    indices: list[int] = []
    values: list[float] = []
    for row in model.rows:
        starts.append(len(indices))
        indices += row.plus + row.minus
        values += [1.0] * len(row.plus) + [-1.0] * len(row.minus)
    solver = highspy.Highs()
    options = {"output_flag": False, "time_limit": limit, "mip_rel_gap": 0.0, "threads": 1}
    for name, setting in options.items():
        solver.setOptionValue(name, setting)
    n, terms = model.size, len(model.objective)
    solver.addVars(n, [0.0] * n, [1.0] * n)
    solver.changeColsIntegrality(n, list(range(n)), [highspy.HighsVarType.kInteger] * n)
    solver.changeColsCost(terms, model.objective, [1.0] * terms)
    lows, highs = [row.low for row in model.rows], [row.high for row in model.rows]
    solver.addRows(len(starts), lows, highs, len(indices), starts, indices, values)
    if model.maximise:
        solver.changeObjectiveSense(highspy.ObjSense.kMaximize)
    start = time.perf_counter()
    solver.run()
    seconds = time.perf_counter() - start
    info, states = solver.getInfo(), highspy.HighsModelStatus
    found = info.primal_solution_status == highspy.kSolutionStatusFeasible
    value = round(info.objective_function_value) if found and model.objective else None
    return Answer(value, solver.getModelStatus() in (states.kOptimal, states.kInfeasible), seconds)


def main() -> None:
    name, instance, limit = sys.argv[1:]
    solve = {"cpsat": solve_cpsat, "highs": solve_highs}[name]
    print(json.dumps(asdict(solve(build(instance), float(limit)))))


if __name__ == "__main__":
    main()
