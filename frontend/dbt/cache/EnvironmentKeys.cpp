#include "frontend/dbt/cache/EnvironmentKeys.h"

#include "frontend/basic/Codec.h"

namespace inclint::dbt {

Cipher EnvironmentKeys::withVariable(const Cipher& cipher, const std::string& name) const {
  const std::optional<std::string> value = invocation_.environment(name);
  return cipher.with(Encoder().string(name).number(value ? 1 : 0).string(value.value_or("")).take());
}

EnvironmentKeys::Key EnvironmentKeys::current() const {
  const std::scoped_lock lock(mutex_);
  for (const std::string& name : invocation_.environmentRead(variables_)) {
    current_.names += Encoder().string(current_.cipher.encrypt(name)).take();
    current_.cipher = withVariable(current_.cipher, name);
    ++variables_;
  }
  return current_;
}

std::optional<Cipher> EnvironmentKeys::reopen(std::string_view names) const {
  const std::scoped_lock lock(mutex_);
  if (const auto known = reopened_.find(names); known != reopened_.end())
    return known->second;
  std::optional<Cipher> cipher = start_;
  for (Decoder in(names); cipher && !in.atEnd();) {
    const std::optional<std::string> name = cipher->decrypt(in.string());
    cipher = name ? std::optional(withVariable(*cipher, *name)) : std::nullopt;
  }
  reopened_.emplace(names, cipher);
  return cipher;
}

}  // namespace inclint::dbt
