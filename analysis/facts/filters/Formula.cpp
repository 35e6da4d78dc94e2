#include "analysis/facts/filters/Formula.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "frontend/basic/Limits.h"
#include "frontend/basic/Strings.h"

namespace inclint {
namespace {

using ir::Function;
using FormulaKind = Formula::Kind;

Formula constant(bool truth) {
  return {.kind = truth ? FormulaKind::And : FormulaKind::Or};
}

/// Flattens, and folds constants.
Formula joined(FormulaKind kind, std::vector<Formula> operands) {
  Formula result{.kind = kind};
  for (Formula& operand : operands) {
    if (operand.kind == kind)
      std::ranges::move(operand.operands, std::back_inserter(result.operands));
    else if (operand.kind != FormulaKind::Atom && operand.operands.empty())
      return std::move(operand);
    else
      result.operands.push_back(std::move(operand));
  }
  if (result.operands.size() == 1)
    return std::move(result.operands.front());
  return result;
}

class Normalizer {
 public:
  Normalizer(const ir::Query& query, Terms& terms, const Assumption& assume)
      : query_(query), terms_(terms), assume_(assume) {}

  Formula ofFilter(const RowNode& node, ir::ScalarId test) {
    const auto* call = std::get_if<ir::Call>(&query_[test].node);
    if (call == nullptr || (call->function != Function::And && call->function != Function::Or))
      return read({test, &node, test, query_[test].range});
    std::vector<Formula> operands;
    for (const ir::ScalarId argument : call->arguments)
      operands.push_back(ofFilter(node, argument));
    return joined(call->function == Function::And ? FormulaKind::And : FormulaKind::Or, std::move(operands));
  }

 private:
  /// The same question, asked of a part of the test.
  Atom part(Atom whole, ir::ScalarId test, bool flip = false) const {
    whole.test = test;
    whole.negated = whole.negated != flip;
    whole.range = whole.negated ? whole.range : query_[test].range;
    return whole;
  }

  const ir::Literal* literalOf(ir::ScalarId id) const { return std::get_if<ir::Literal>(&query_[id].node); }

  std::optional<bool> booleanOf(ir::ScalarId id) const {
    const ir::Literal* literal = literalOf(id);
    if (literal == nullptr || literal->type != ir::Type::Boolean || !literal->value)
      return std::nullopt;
    return equalsIgnoringCase(*literal->value, "true");
  }

  /// Moves from a column to the call that computes it.
  Atom behindColumn(Atom atom) const {
    if (!std::holds_alternative<ir::ColumnRef>(query_[atom.test].node))
      return atom;
    const Term& term = terms_[terms_.of(*atom.at, atom.test)];
    if (term.kind != Term::Kind::Call || !term.scalar)
      return atom;
    atom.at = term.node;
    return part(atom, *term.scalar);
  }

  Formula read(const Atom& asked) {
    if (const ir::Literal* literal = literalOf(asked.test)) {
      if (!literal->value)
        return constant(asked.orNull);
      return constant((!equalsIgnoringCase(*literal->value, "false") && *literal->value != "0") != asked.negated);
    }
    const Atom atom = behindColumn(asked);
    const auto* call = std::get_if<ir::Call>(&query_[atom.test].node);
    if (call != nullptr && fuel_ > 0) {
      --fuel_;
      if (std::optional<Formula> result = readCall(atom, *call))
        return std::move(*result);
    }
    if (const std::optional<bool> truth = assume_ ? assume_(atom) : std::nullopt)
      return constant(*truth != atom.negated);
    return {.kind = FormulaKind::Atom, .atom = atom};
  }

  std::optional<Formula> readCall(const Atom& atom, const ir::Call& call) {
    const std::vector<ir::ScalarId>& arguments = call.arguments;
    if (call.function == Function::Not)
      return read(part(atom, arguments.front(), true));
    if (call.function == Function::And || call.function == Function::Or) {
      std::vector<Formula> operands;
      for (const ir::ScalarId argument : arguments)
        operands.push_back(read(part(atom, argument)));
      return joined((call.function == Function::And) != atom.negated ? FormulaKind::And : FormulaKind::Or,
                    std::move(operands));
    }
    if (call.function == Function::Case)
      return readCase(atom, call, [&](ir::ScalarId result) { return read(part(atom, result)); });
    if (arguments.size() != 2)
      return std::nullopt;
    if (const std::optional<bool> fallback = booleanOf(arguments.back());
        fallback && call.function == Function::Coalesce) {
      Atom inner = part(atom, arguments.front());
      inner.orNull = *fallback != atom.negated;
      return read(inner);
    }
    if (call.function == Function::Equal || call.function == Function::NotEqual ||
        call.function == Function::NullSafeEqual)
      return readEquality(atom, call);
    return std::nullopt;
  }

  /// `test = true`, `1 = 0`, and a `case` of literals that is compared with one.
  std::optional<Formula> readEquality(const Atom& atom, const ir::Call& call) {
    const bool swapped = literalOf(call.arguments.back()) == nullptr;
    const ir::ScalarId value = swapped ? call.arguments.back() : call.arguments.front();
    const ir::ScalarId wanted = swapped ? call.arguments.front() : call.arguments.back();
    const ir::Literal* literal = literalOf(wanted);
    if (literal == nullptr || !literal->value)
      return std::nullopt;
    const bool differs = call.function == Function::NotEqual;
    Atom inner = atom;
    inner.orNull = call.function == Function::NullSafeEqual ? atom.negated : atom.orNull;
    if (const std::optional<bool> truth = booleanOf(wanted))
      return read(part(inner, value, *truth == differs));

    const auto isComparable = [&](ir::ScalarId id) {
      const ir::Literal* each = literalOf(id);
      const bool plain = literal->type == ir::Type::Text || (integerOf(query_, id) && integerOf(query_, wanted));
      return each != nullptr && (!each->value || (each->type == literal->type && plain));
    };
    const auto matches = [&](ir::ScalarId id) {
      const std::optional<std::string>& each = literalOf(id)->value;
      return constant(each ? (each == literal->value) == (differs == atom.negated) : inner.orNull);
    };
    // Two strings may be a variable and the value that it has today.
    if (integerOf(query_, value) && isComparable(value))
      return matches(value);
    inner = behindColumn(part(inner, value));
    const ir::Call* choice = asCall(query_, inner.test, Function::Case);
    if (choice == nullptr)
      return std::nullopt;
    for (std::size_t i = 0; i < choice->arguments.size(); ++i) {
      if ((i % 2 == 1 || i + 1 == choice->arguments.size()) && !isComparable(choice->arguments[i]))
        return std::nullopt;
    }
    return readCase(inner, *choice, matches);
  }

  /// From the last branch to the first: its condition and its result hold, or its condition fails and the rest holds.
  std::optional<Formula> readCase(const Atom& atom, const ir::Call& choice,
                                  const std::function<Formula(ir::ScalarId)>& passes) {
    const std::vector<ir::ScalarId>& arguments = choice.arguments;
    if (fuel_ < arguments.size() * arguments.size())
      return std::nullopt;
    fuel_ -= arguments.size() * arguments.size();
    Formula rest = arguments.size() % 2 == 1 ? passes(arguments.back()) : constant(atom.orNull);
    for (std::size_t branch = arguments.size() / 2; branch-- > 0;) {
      const ir::ScalarId test = arguments[2 * branch];
      Formula result = passes(arguments[(2 * branch) + 1]);
      const auto isTrue = [](const Formula& each) { return each.kind == FormulaKind::And && each.operands.empty(); };
      // `a or (not a and b)` is `a or b`.
      Formula holds = isTrue(rest) ? constant(true) : read({test, atom.at, atom.written, query_[test].range});
      Formula fails =
          isTrue(result) ? constant(true) : read({test, atom.at, atom.written, query_[atom.test].range, true, true});
      rest = joined(FormulaKind::Or, {joined(FormulaKind::And, {std::move(holds), std::move(result)}),
                                      joined(FormulaKind::And, {std::move(fails), std::move(rest)})});
    }
    return rest;
  }

  const ir::Query& query_;
  Terms& terms_;
  const Assumption& assume_;
  std::size_t fuel_ = limits::kThresholdNodes;
};

}  // namespace

std::vector<Atom> Formula::atoms() const {
  std::vector<Atom> result;
  if (kind == Kind::Atom)
    result.push_back(atom);
  for (const Formula& operand : operands)
    std::ranges::move(operand.atoms(), std::back_inserter(result));
  return result;
}

Formula normalForm(const ir::Query& query, Terms& terms, const RowNode& node, ir::ScalarId test,
                   const Assumption& assume) {
  return Normalizer(query, terms, assume).ofFilter(node, test);
}

}  // namespace inclint
