#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/basic/SourceManager.h"

namespace inclint::dbt {

/// What yaml-cpp is given in place of a file. It has the structure that PyYAML would find in the file, and it is much
/// shorter, because yaml-cpp is slow on each byte: a run of words that can mean nothing to YAML is cut down to one
/// byte.
class YamlInput {
 public:
  explicit YamlInput(const SourceFile& file);

  const std::string& text() const { return text_; }
  /// The place in the file of a position in `text`.
  std::size_t offsetOf(std::size_t position) const;
  /// The real value of a scalar that yaml-cpp found in `text`. Its content starts at `begin` in the file.
  std::string restored(std::string_view scanned, std::size_t begin) const;

 private:
  struct Cut {
    std::size_t position = 0;  ///< Of the byte in `text_` that stands for `[begin, end)` of the file.
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  const SourceFile& file_;
  std::string text_;
  std::vector<Cut> cuts_;
};

}  // namespace inclint::dbt
