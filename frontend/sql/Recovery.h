#pragma once

#include <cstddef>
#include <exception>
#include <string>
#include <vector>

#include "frontend/sql/TaggedToken.h"

namespace inclint::sql {

/// Serves tagged tokens to ANTLR without copying them.
class TaggedStream final : public antlr4::TokenStream {
 public:
  explicit TaggedStream(std::vector<TaggedToken>& tokens) : tokens_(tokens) {}

  antlr4::Token* LT(ssize_t offset) override;
  std::size_t LA(ssize_t offset) override { return offset == 1 ? tokens_[at_].type : LT(offset)->getType(); }
  antlr4::Token* get(std::size_t at) const override { return &tokens_[at]; }
  void consume() override { seek(at_ + 1); }
  void seek(std::size_t at) override { at_ = at < tokens_.size() ? at : tokens_.size() - 1; }
  std::size_t index() override { return at_; }
  std::size_t size() override { return tokens_.size(); }
  ssize_t mark() override { return 0; }
  void release(ssize_t /*marker*/) override {}

  antlr4::TokenSource* getTokenSource() const override { return nullptr; }
  std::string getSourceName() const override { return {}; }
  std::string getText() override { return {}; }
  std::string getText(const antlr4::misc::Interval& /*interval*/) override { return {}; }
  std::string getText(antlr4::RuleContext* /*context*/) override { return {}; }
  std::string getText(antlr4::Token* /*start*/, antlr4::Token* /*stop*/) override { return {}; }

 private:
  std::vector<TaggedToken>& tokens_;
  std::size_t at_ = 0;
};

/// A parser that gives up on as little as it can. When a subquery, item, table, conjunct or argument does not match, it
/// skips to the end of that part and sets the `exception` of its context. The labels that are set by then are
/// complete. Any other mismatch throws a `RecognitionException`.
class RecoveringParser final : public Grammar {
 public:
  explicit RecoveringParser(TaggedStream& stream);

  void endPart() override;
  /// Skips the rule being parsed, if it is such a part.
  bool skipPart();
  /// Parses a subquery that lies within a skipped part.
  SubqueryContext* subqueryAt(std::size_t index);

 private:
  bool endsPart(std::size_t type) const;

  TaggedStream& stream_;
};

}  // namespace inclint::sql
