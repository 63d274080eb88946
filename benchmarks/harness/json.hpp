// Writes JSON. The suite has to build on a cluster with nothing installed, so it takes no library.
#pragma once

#include <initializer_list>
#include <string>
#include <type_traits>
#include <vector>

namespace pgaswatch {

class JsonObject;

class Json {
 public:
  Json(bool value) : text_(value ? "true" : "false") {}
  Json(double value);
  Json(const std::string& value);
  Json(const char* value) : Json(std::string(value)) {}
  Json(const JsonObject& object);

  template <class Integer, std::enable_if_t<std::is_integral_v<Integer>, int> = 0>
  Json(Integer value) : text_(std::to_string(value)) {}

  template <class Item>
  Json(const std::vector<Item>& items) : text_("[") {
    for (const Item& item : items) text_ += (text_.size() > 1 ? "," : "") + Json(item).text();
    text_ += "]";
  }

  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

class JsonObject {
 public:
  struct Member {
    std::string key;
    Json value;
  };

  JsonObject() = default;
  JsonObject(std::initializer_list<Member> members);

  void add(const std::string& key, const Json& value);
  std::string text() const { return "{" + members_ + "}"; }

 private:
  std::string members_;
};

// One line on standard output, from rank 0, flushed so that a later crash cannot lose it.
void print_line(const JsonObject& object);
// The same from any rank, without asking the runtime.
void print_own_line(const JsonObject& object);

}  // namespace pgaswatch
