"""A second solver's opinion of the obligations that z3 found unsatisfiable."""

RESOURCE_LIMIT = 2_000_000
_METHODS: tuple[dict[str, str], ...] = (
    {"nl-cov": "true"},
    {"nl-ext-tplanes": "true", "nl-cov": "false"},
    {"nl-cov": "true", "nl-ext": "none"},
)


def confirm(obligation: str) -> bool:
    """Whether cvc5 finds it unsatisfiable too. Needs the extra `cvc5`."""
    for options in _METHODS:
        if (answer := _ask(obligation, options)) != "unknown":
            return answer == "unsat"
    return False


def _ask(obligation: str, options: dict[str, str]) -> str:
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    for name, value in {**options, "rlimit-per": str(RESOURCE_LIMIT)}.items():
        solver.setOption(name, value)
    parser = cvc5.InputParser(solver)
    text = f"(set-logic QF_UFNIRA)\n{obligation}"
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, text, "obligation")
    while not (command := parser.nextCommand()).isNull():
        command.invoke(solver, parser.getSymbolManager())
    result = solver.checkSat()
    return "unsat" if result.isUnsat() else "sat" if result.isSat() else "unknown"
