"""Why the solver did not confirm a step."""

from perceptron_proofs.spec.checker.solver import Encoding, Theory, loaded
from perceptron_proofs.spec.checker.terms import Term


def diagnose(formulas: list[Term]) -> str:
    """The formulas are the reasons and the denial of the step."""
    encoding = Encoding(formulas, Theory.NONLINEAR)
    atoms = {_sketch(x): x for x in encoding.names if x.op in ("entry", "sum")}
    labels = (
        f"(declare-const |{name}=| {x.sort})(assert (= |{name}=| {encoding.names[x]}))"
        for name, x in atoms.items()
    )
    solver = loaded(encoding.text + "".join(labels), Theory.NONLINEAR)
    if str(solver.check()) != "sat":
        return "the solver reached its limit, and found neither a proof nor a counter-model"
    model = solver.model()
    values = sorted(f"{x.name()[:-1]} = {model[x]}" for x in model if x.name().endswith("="))
    return "it does not follow from its reasons; counter-model: " + ", ".join(values)


def _sketch(term: Term) -> str:
    args = [_sketch(arg) for arg in term.args]
    match term.op:
        case "variable":
            return str(term.data[0])
        case "bound":
            return f"#{term.data[0]}"
        case "entry":
            return args[0] + (f"[{', '.join(args[1:])}]" if args[1:] else "")
        case "*":
            return "·".join(args)
        case "+":
            terms = zip(term.data, args, strict=True)
            return " + ".join(x if c == 1 and x else f"{c}{x and '·'}{x}" for c, x in terms) or "0"
    return f"{term.op}({', '.join(args)})"
