#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "antlr4-runtime.h"
#include "frontend/jinja/syntax/Scanner.h"

namespace inclint::jinja {

/// Shows a scanned token to ANTLR, which needs only its type and index.
class ParserToken final : public antlr4::Token {
 public:
  ParserToken(jinja::Token token, std::size_t index) : token_(token), index_(index) {}

  /// The scanned token behind one that the parser hands back.
  static const jinja::Token& of(const antlr4::Token* token) { return static_cast<const ParserToken*>(token)->token_; }

  std::size_t getType() const override { return token_.type; }
  std::size_t getTokenIndex() const override { return index_; }
  std::size_t getStartIndex() const override { return token_.begin; }
  std::size_t getStopIndex() const override { return token_.end - 1; }
  std::size_t getChannel() const override { return DEFAULT_CHANNEL; }
  std::size_t getLine() const override { return 0; }
  std::size_t getCharPositionInLine() const override { return 0; }
  antlr4::TokenSource* getTokenSource() const override { return nullptr; }
  antlr4::CharStream* getInputStream() const override { return nullptr; }
  std::string getText() const override { return {}; }
  std::string toString() const override { return {}; }

 private:
  jinja::Token token_;
  std::size_t index_;
};

/// A stream over a vector, which is several times faster than ANTLR's buffered one.
class TokenStream final : public antlr4::TokenStream {
 public:
  explicit TokenStream(const std::vector<Token>& tokens) {
    tokens_.reserve(tokens.size());
    for (const Token& token : tokens)
      tokens_.emplace_back(token, tokens_.size());
  }

  antlr4::Token* LT(ssize_t k) override {
    const ssize_t index = static_cast<ssize_t>(at_) + (k > 0 ? k - 1 : k);
    return index < 0 ? nullptr : get(static_cast<std::size_t>(index));
  }
  antlr4::Token* get(std::size_t index) const override { return &tokens_[std::min(index, tokens_.size() - 1)]; }
  std::size_t LA(ssize_t k) override { return ParserToken::of(LT(k)).type; }
  void consume() override { ++at_; }
  std::size_t index() override { return at_; }
  void seek(std::size_t index) override { at_ = index; }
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
  mutable std::vector<ParserToken> tokens_;
  std::size_t at_ = 0;
};

}  // namespace inclint::jinja
