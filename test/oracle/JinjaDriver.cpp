// Renders templates for the tests that compare inclint with Jinja2 and with dbt's macros.
// Each template on standard input ends with a zero byte, and so does each answer: `+` and the text, or `-` and the
// error. With an adapter's name as its argument, the templates can call the cross-database macros.

#include <iostream>

#include "frontend/dbt/builtins/Builtins.h"
#include "test/support/TemplateHost.h"

namespace inclint {
namespace {

class DriverHost : public testing::TemplateHost {
 public:
  explicit DriverHost(std::optional<Adapter> adapter) : adapter_(adapter) {}

  std::optional<jinja::Value> lookup(std::string_view name) override {
    std::optional<jinja::Value> macro = adapter_ ? dbt::crossDatabaseMacro(*adapter_, name) : std::nullopt;
    return macro ? macro : TemplateHost::lookup(name);
  }

 private:
  std::optional<Adapter> adapter_;
};

std::string answer(const std::string& source, std::optional<Adapter> adapter) {
  DriverHost host(adapter);
  const jinja::Template parsed = jinja::Template::parse(Text(source));
  const jinja::Result result = jinja::Interpreter(host).render(parsed);
  return result.error ? "-" + result.error->message : "+" + result.value.asString();
}

}  // namespace
}  // namespace inclint

int main(int count, char** arguments) {
  const auto adapter = count > 1 ? inclint::adapterNamed(arguments[1]) : std::nullopt;
  for (std::string source; std::getline(std::cin, source, '\0');)
    std::cout << inclint::answer(source, adapter) << '\0';
}
