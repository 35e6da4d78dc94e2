#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "frontend/basic/Limits.h"
#include "test/support/TemplateHost.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace jinja = inclint::jinja;
  // Only UTF-8 reaches the interpreter, so each byte outside ASCII stands for a whole character.
  std::string source;
  std::for_each(data, data + size, [&](std::uint8_t byte) {
    source += byte < 0x80 ? std::string(1, static_cast<char>(byte)) : std::string(byte % 2 == 0 ? "日" : "\u00a0");
  });
  const inclint::Span span{inclint::FileId{1}, 0, static_cast<std::uint32_t>(source.size())};
  const jinja::Template parsed = jinja::Template::parse(inclint::Text(source, span));
  inclint::testing::TemplateHost host;
  for (const bool isParsing : {false, true}) {
    using Use = jinja::Interpreter::UndefinedUse;
    jinja::Interpreter interpreter(host, isParsing ? Use::Lenient : Use::Fails);
    interpreter.spend(inclint::limits::kEvaluationSteps - 20'000);  // Runs that reach the limit should do so quickly.
    interpreter.render(parsed, {.native = isParsing});
    host.decisions.advance();
  }
  return 0;
}
