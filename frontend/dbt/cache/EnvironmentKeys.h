#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "frontend/basic/Cipher.h"
#include "frontend/dbt/load/Invocation.h"

namespace inclint::dbt {

/// Ciphers whose keys are the values of environment variables. A template can turn such a value into anything, so no
/// search could take it out of a record. A record that is encrypted with it shows nothing to anyone who lacks it, and
/// stops opening when it changes. Thread-safe.
class EnvironmentKeys {
 public:
  struct Key {
    Cipher cipher;
    /// The names of the variables, to store beside a record. A name can be made from an earlier variable's value, so
    /// each is encrypted with the values before it.
    std::string names;
  };

  EnvironmentKeys(const Invocation& invocation, Cipher start)
      : invocation_(invocation), current_{start}, start_(start) {}

  /// The key of all the variables that have been read so far.
  Key current() const;
  /// The cipher of an earlier run's `names`, with today's values. It may be nothing if one has changed. This counts as
  /// reading the variables, so that values which build on a stored one depend on them too.
  std::optional<Cipher> reopen(std::string_view names) const;

 private:
  Cipher withVariable(const Cipher& cipher, const std::string& name) const;

  const Invocation& invocation_;
  mutable std::mutex mutex_;
  mutable Key current_;
  mutable std::size_t variables_ = 0;  ///< In `current_`.
  mutable std::map<std::string, std::optional<Cipher>, std::less<>> reopened_;
  Cipher start_;
};

}  // namespace inclint::dbt
