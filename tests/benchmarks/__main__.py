"""`python -m tests.benchmarks [NAME ...]`. Each figure is measured beside its baseline in the same run."""

import argparse

from tests.benchmarks import chances, computer, crowd, history, page, solver, thinking

BENCHMARKS = {
    "paint": page.paint,
    "echo": page.echo,
    "bytes": page.cold_load,
    "crowd": crowd.crowd,
    "churn": crowd.churn,
    "history": history.history,
    "restore": history.restore,
    "import": history.spreadsheets,
    "floods": history.floods,
    "solver": solver.solver,
    "peer": solver.peer,
    "chances": chances.chances,
    "computer": computer.computer,
    "thinking": thinking.thinking,
}

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks")
parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of {', '.join(BENCHMARKS)}; default: all")
for name in parser.parse_args().names or BENCHMARKS:
    if name not in BENCHMARKS:
        parser.error(f"no benchmark is called {name}")
    print(f"== {name}", flush=True)
    BENCHMARKS[name]()
