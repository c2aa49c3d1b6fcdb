"""A proof in the making: named steps, each a formula and its reasons, inside nested scopes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from perceptron_proofs.spec.checker import rules, solver
from perceptron_proofs.spec.checker import terms as t
from perceptron_proofs.spec.checker.rules import Theorem
from perceptron_proofs.spec.checker.terms import RefusedError, Term
from perceptron_proofs.spec.checker.translation import sentence, translate, variable
from perceptron_proofs.spec.claim import Statement
from perceptron_proofs.spec.language import nodes as n
from perceptron_proofs.spec.language.binders import Range, as_domain, at_least, forall, limits
from perceptron_proofs.spec.proofs.engine.deduction import Context, deduce, quantified, solve
from perceptron_proofs.spec.proofs.engine.facts import Fact, Reason, Witnesses, as_value, flatten
from perceptron_proofs.spec.proofs.engine.scopes import Scope, Scoped
from perceptron_proofs.spec.proofs.engine.unfolding import axiom

sentence_of = cache(sentence)


class ProofError(Exception):
    """A proof does not check. The message names the statement and the step."""


@dataclass(frozen=True)
class Step:
    name: str
    formula: n.Formula
    reasons: tuple[str, ...]
    """Names of earlier steps and of hypotheses, ids of statements, and rules such as induction."""
    scopes: tuple[Scope, ...] = field(repr=False)
    """The variables and assumptions in force, outermost first."""


@cache
def _opened(statement: Statement) -> Theorem:
    own = [t.alias(variable(x)) for x in statement.variables]
    whole = rules.assume(sentence_of(statement))
    return rules.specialise(whole, *own) if own else whole


@cache
def _general_in(statement: Statement, variables: tuple[n.Variable, ...]) -> Theorem:
    """Binding only the variables that change leaves most of a long statement untouched."""
    theorem = _opened(statement)
    for x in reversed(variables):
        theorem = rules.generalise(variable(x), theorem)
    return theorem


class Proof:
    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        self.steps: list[Step] = []
        self.used: dict[Term, Statement] = {}
        self._scopes: list[Scope] = []
        self.given = {
            name: Fact(rules.assume(translate(formula)), (name,))
            for name, formula in statement.hypotheses.items()
        }

    @property
    def context(self) -> Context:
        hypotheses = (fact.formula for fact in self.given.values())
        return (*hypotheses, *(scope.assumption for scope in self._scopes))

    # Scopes. A step made inside one reads, once outside, as "for all …" or "if … then".

    @contextmanager
    def inside(self, scope: Scope | None = None) -> Iterator[None]:
        depth = len(self._scopes)
        self._scopes += [scope] if scope else []
        yield
        for finished in self._scopes[depth:]:
            finished.is_open = False
        del self._scopes[depth:]

    @contextmanager
    def any(self, domain: Range, name: str) -> Iterator[Any]:
        """Take any member of a domain."""
        x, value, guard = as_domain(domain).fresh(name)
        with self.inside(Scope(translate(guard), x, guard)):
            yield value

    @contextmanager
    def suppose(self, formula: n.Formula) -> Iterator[Fact]:
        with self.inside(Scope(translate(formula), None, formula)):
            yield Fact(rules.assume(translate(formula)), ("the supposition",))

    def obtain(self, names: str, existence: Fact, *reasons: Reason) -> tuple[Any, ...]:
        """Name the witnesses of an ∃ for the rest of the scope. Gives them, then their property."""
        values = []
        for name in names.split():
            with self._named(f"obtaining {name}"):
                some = solve(existence.core(), [existence, *flatten(reasons)], self.context)
                t.require(some.conclusion.op == "exists", "not an existential fact")
            bound = some.conclusion.args[0]
            x = n.Variable(name, bound.sort, (n.Axis.OPEN,) * bound.data[1])
            body = t.instance(some.conclusion, t.alias(variable(x)))
            self._scopes.append(Scope(body, x, None, some, existence.sources))
            values.append(n.Array(x) if x.axes else x)
            existence = Fact(rules.assume(body), existence.sources)[1]
        return (*values, existence)

    # Steps.

    @contextmanager
    def _named(self, name: str) -> Iterator[None]:
        try:
            yield
        except RefusedError as error:
            raise ProofError(f"{self.statement.id}, step “{name}”: {error}") from None

    def _record(
        self, name: str, formula: n.Formula, theorem: Theorem, sources: Sequence[str]
    ) -> Fact:
        if not name:
            return Scoped(theorem, tuple(sources), scopes=tuple(self._scopes))
        self.steps.append(Step(name, formula, tuple(dict.fromkeys(sources)), tuple(self._scopes)))
        return Scoped(theorem, (name,), scopes=tuple(self._scopes))

    def _establish(self, goal: Any, reasons: Reason) -> Fact:
        items = list(flatten(reasons))
        for function in items:
            if callable(function) and not isinstance(function, Fact):
                return self._establish_for_all(
                    goal, function, [x for x in items if x is not function]
                )
        facts = [x.now() for x in items if isinstance(x, Fact)]
        witnesses = [value for x in items if isinstance(x, Witnesses) for value in x.values]
        theorem = deduce(translate(goal), facts, self.context, witnesses)
        return self._record("", goal, theorem, [name for x in facts for name in x.sources])

    def _establish_for_all(self, goal: Any, function: Any, others: list[Any]) -> Fact:
        values: list[Any] = []
        with ExitStack() as stack:
            stack.enter_context(self.inside())
            while True:
                while isinstance(goal, n.Named) and quantified(translate(goal)):
                    goal = goal.args[0]
                if isinstance(goal, n.Implies):
                    others.append(stack.enter_context(self.suppose(goal.args[0])))
                    goal = goal.args[1]
                elif len(values) < function.__code__.co_argcount:
                    t.require(isinstance(goal, n.ForAll), "the goal has too few leading ∀s")
                    x, guard, goal = goal.args
                    stack.enter_context(self.inside(Scope(translate(guard), x, guard)))
                    values.append(n.Array(x) if x.axes else x)
                else:
                    break
            fact = self._establish(goal, [function(*values), others])
        return self._record("", goal, fact.now().theorem, fact.sources)

    def step(self, name: str, formula: n.Formula, *reasons: Reason) -> Fact:
        """Establish a formula. Linear assumptions, such as ranges, need not be given as reasons."""
        with self._named(name):
            fact = self._establish(formula, reasons)
            return self._record(name, formula, fact.theorem, fact.sources)

    def show(self, name: str, formula: n.Formula) -> Callable[[Callable[..., Reason]], Fact]:
        """A step whose reasons take several lines: a function of its leading ∀ variables."""
        return lambda reasons: self.step(name, formula, reasons)

    def compute(self, name: str, formula: n.Formula) -> Fact:
        with self._named(name):
            return self._record(name, formula, rules.compute(translate(formula)), ["arithmetic"])

    def induction(
        self, name: str, domain: Range, holds: Callable[[Any], n.Formula], base: Reason = None
    ) -> Callable[[Callable[[Any, Fact], Reason]], Fact]:
        """Decorates a function from k and the induction hypothesis to the reasons for k + 1."""
        guard = as_domain(domain).guard
        goal = forall(domain, holds)
        first = goal.args[1]
        first = n.as_term(limits(first)[0] if isinstance(first, n.Within) else first.args[1])

        def claim(k: Any) -> n.Formula:
            return n.Implies(guard(k), holds(k))

        def finish(reasons: Callable[[Any, Fact], Reason]) -> Fact:
            with self._named(f"{name}, at the start"), self.suppose(guard(first)):
                start = self._establish(holds(first), base)
            with (
                self._named(name),
                self.any(at_least(first), goal.args[0].name) as k,
                self.suppose(claim(k)) as known,
                self.suppose(guard(k + 1)),
            ):
                hypothesis = solve(translate(holds(k)), [known], self.context)
                so_far = Fact(hypothesis, ("the induction hypothesis",))
                onward = self._establish(holds(k + 1), reasons(k, so_far))
            with self._named(name):
                theorem = axiom("induction", P=as_value(claim, 1), n=as_value(first, 0))
                for premise in (start, onward):
                    theorem = rules.modus_ponens(theorem, premise.now().theorem)
                fact = self._establish(goal, lambda k: Fact(theorem)(k))
            sources = ["induction", *start.sources, *onward.sources]
            return self._record(name, goal, fact.theorem, sources)

        return finish

    # Other results.

    def use(self, statement: Statement, /, *reasons: Reason, **values: Any) -> Fact:
        """A claim or a lemma at these values; its other variables stand for themselves.

        Its quantified hypotheses must follow from the reasons here. The rest are left to the step.
        """
        with self._named(f"using {statement.id}"):
            theorem = self._instance(statement, values)
            facts = [fact.now() for fact in flatten(reasons)]
            pending = []
            for name in statement.hypotheses:
                premise = theorem.conclusion.args[0]
                if quantified(premise):
                    with self._named(f"using {statement.id}, its hypothesis “{name}”"):
                        proof = deduce(premise, facts, self.context)
                else:
                    proof = rules.assume(premise)
                    pending.append(premise)
                theorem = rules.modus_ponens(theorem, proof)
        sources = (statement.id, *(name for fact in facts for name in fact.sources))
        for premise in reversed(pending):
            theorem = rules.discharge(premise, theorem) if premise not in self.context else theorem
        return Fact(theorem, sources)

    def _instance(self, statement: Statement, values: dict[str, Any]) -> Theorem:
        self.used[sentence_of(statement)] = statement
        unknown = values.keys() - {x.name for x in statement.variables}
        t.require(not unknown, f"it has no variable {', '.join(sorted(unknown))}")
        changed = tuple(x for x in statement.variables if x.name in values)
        chosen = (as_value(values[x.name], len(x.axes)) for x in changed)
        return (
            rules.specialise(_general_in(statement, changed), *chosen)
            if changed
            else _opened(statement)
        )

    def conclude(self, script: Callable[["Proof"], Reason]) -> Theorem:
        """Run a script, which gives the reasons for the conclusion. What it uses stays assumed."""
        solver.context.cache_clear()
        with self._named("the conclusion"):
            with self.inside():
                last = self.step("the conclusion", self.statement.conclusion, script(self))
            theorem = last.now().theorem
            for hypothesis in reversed(self.given.values()):
                theorem = rules.discharge(hypothesis.formula, theorem)
            for x in reversed(self.statement.variables):
                theorem = rules.generalise(variable(x), theorem)
            return theorem
