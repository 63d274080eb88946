#include "harness/json.hpp"

#include <cmath>
#include <cstdio>

#include "harness/world.hpp"

namespace pgaswatch {

Json::Json(double value) {
  char digits[32];
  std::snprintf(digits, sizeof digits, "%.17g", value);
  text_ = std::isfinite(value) ? digits : "null";
}

Json::Json(const std::string& value) : text_("\"") {
  for (const unsigned char character : value) {
    if (character < ' ' || character == '"' || character == '\\') {
      char escape[8];
      std::snprintf(escape, sizeof escape, "\\u%04x", character);
      text_ += escape;
    } else {
      text_ += static_cast<char>(character);
    }
  }
  text_ += '"';
}

Json::Json(const JsonObject& object) : text_(object.text()) {}

JsonObject::JsonObject(std::initializer_list<Member> members) {
  for (const Member& member : members) add(member.key, member.value);
}

void JsonObject::add(const std::string& key, const Json& value) {
  if (!members_.empty()) members_ += ',';
  members_ += Json(key).text() + ':' + value.text();
}

void print_line(const JsonObject& object) {
  if (world::rank() == 0) print_own_line(object);
}

void print_own_line(const JsonObject& object) {
  const std::string line = object.text() + '\n';
  std::fwrite(line.data(), 1, line.size(), stdout);
  std::fflush(stdout);
}

}  // namespace pgaswatch
