"""A second solver's opinion of the obligations that z3 found unsatisfiable."""

RESOURCE_LIMIT = 100_000
_COVERINGS = {"nl-cov": "true", "nl-ext": "none"}
_LINEARISATION = {"nl-cov": "false", "nl-ext-tplanes": "true"}


def confirm(obligation: str) -> bool:
    """Whether cvc5 finds it unsatisfiable too. Needs the extra `cvc5`."""
    # Coverings decide real algebra, but stall on integers.
    methods = (_LINEARISATION, _COVERINGS) if "Int" in obligation else (_COVERINGS, _LINEARISATION)
    answers = (_ask(obligation, options) for options in methods)
    return next((answer for answer in answers if answer != "unknown"), "unknown") == "unsat"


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
