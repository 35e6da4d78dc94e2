#include "frontend/sql/Recovery.h"

#include <algorithm>
#include <memory>

namespace inclint::sql {
namespace {

class SkippingStrategy final : public antlr4::ANTLRErrorStrategy {
 public:
  void recover(antlr4::Parser* parser, std::exception_ptr error) override {
    if (!static_cast<RecoveringParser*>(parser)->skipPart())
      std::rethrow_exception(error);
  }
  antlr4::Token* recoverInline(antlr4::Parser* parser) override { throw antlr4::InputMismatchException(parser); }

  void reset(antlr4::Parser* /*parser*/) override {}
  void sync(antlr4::Parser* /*parser*/) override {}
  bool inErrorRecoveryMode(antlr4::Parser* /*parser*/) override { return false; }
  void reportMatch(antlr4::Parser* /*parser*/) override {}
  void reportError(antlr4::Parser* /*parser*/, const antlr4::RecognitionException& /*error*/) override {}
};

}  // namespace

antlr4::Token* TaggedStream::LT(ssize_t offset) {
  if (offset == 1)
    return &tokens_[at_];
  const ssize_t at = static_cast<ssize_t>(at_) + (offset > 0 ? offset - 1 : offset);
  return &tokens_[static_cast<std::size_t>(std::clamp<ssize_t>(at, 0, static_cast<ssize_t>(tokens_.size()) - 1))];
}

RecoveringParser::RecoveringParser(TaggedStream& stream) : Grammar(&stream), stream_(stream) {
  setBuildParseTree(false);
  removeErrorListeners();
  setErrorHandler(std::make_shared<SkippingStrategy>());
  getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(antlr4::atn::PredictionMode::SLL);
}

bool RecoveringParser::endsPart(std::size_t type) const {
  return isSeparator(type) || ((type == AND || type == OR) && _ctx->getRuleIndex() == RuleConjunct);
}

void RecoveringParser::endPart() {
  if (endsPart(stream_.LA(1)))
    return;
  _ctx->exception = std::make_exception_ptr(antlr4::ParseCancellationException());
  skipPart();
}

bool RecoveringParser::skipPart() {
  const TaggedToken* token = &tagged(_ctx->start);
  switch (_ctx->getRuleIndex()) {
    case RuleSubquery:
      if (token->type != QUERY_OPEN)
        return false;
      stream_.seek(std::size_t{token->partner} + 1);
      return true;
    case RuleItem:
    case RuleTable:
    case RuleConjunct:
    case RuleArgument:
      while (token->index < stream_.index() || !endsPart(token->type))
        token = &tagged(stream_.get(std::size_t{token->partner} + 1));
      stream_.seek(token->index);
      return true;
    default: return false;
  }
}

Grammar::SubqueryContext* RecoveringParser::subqueryAt(std::size_t index) {
  stream_.seek(index);
  return subquery();
}

}  // namespace inclint::sql
