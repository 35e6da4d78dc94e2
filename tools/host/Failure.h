#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "frontend/basic/SourceManager.h"

namespace inclint::cli {

/// Ends the command with exit status 2. `main` prints the message, and then the help if there is any.
class Failure : public std::runtime_error {
 public:
  explicit Failure(const std::string& message, std::string help = {})
      : std::runtime_error(message), help_(std::move(help)) {}

  const std::string& help() const { return help_; }

 private:
  std::string help_;
};

/// "models/orders.sql:3:7: message", or the message alone if the span is not valid.
std::string located(const SourceManager& sources, const Span& span, const std::string& message);

}  // namespace inclint::cli
