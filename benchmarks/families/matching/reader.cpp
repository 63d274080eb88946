#include "families/matching/reader.hpp"

#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <sstream>

#include "families/matching/lines.hpp"

namespace pgaswatch::matching {
namespace {

class Fields {
 public:
  Fields(const Lines& lines, std::string_view line) : lines_(lines), rest_(line) { skip_gap(); }

  bool is_empty() const { return rest_.empty(); }
  bool is_remark() const { return is_empty() || rest_[0] == '%' || rest_[0] == '#'; }

  std::uint64_t integer(const char* meaning, std::uint64_t least, std::uint64_t most) {
    const std::string_view text = take(meaning);
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || value < least || value > most) {
      lines_.refuse(std::string(meaning) + " must be a whole number from " + std::to_string(least) +
                    " to " + std::to_string(most) + ", not " + quoted(text));
    }
    return value;
  }

  // A matrix's signs say nothing about how strong a link is.
  double weight() {
    const std::string_view text = take("the weight");
    char* end = nullptr;
    const double value = std::strtod(text.data(), &end);
    if (end != text.data() + text.size() || !std::isfinite(value)) {
      lines_.refuse("the weight must be a finite number, not " + quoted(text));
    }
    return std::fabs(value);
  }

 private:
  static bool is_gap(char character) {
    return character == ' ' || character == '\t' || character == ',' || character == ';';
  }
  static std::string quoted(std::string_view text) {
    std::string shown(text.substr(0, 30));
    for (char& letter : shown) letter = letter >= ' ' && letter <= '~' ? letter : '?';
    return "'" + shown + "'";
  }

  void skip_gap() {
    while (!rest_.empty() && is_gap(rest_[0])) rest_.remove_prefix(1);
  }

  std::string_view take(const char* meaning) {
    if (is_empty()) lines_.refuse(std::string(meaning) + " is missing; is the file cut off?");
    const auto length = std::find_if(rest_.begin(), rest_.end(), is_gap) - rest_.begin();
    const std::string_view field = rest_.substr(0, length);
    rest_.remove_prefix(length);
    skip_gap();
    // Otherwise "1;2;0,5" would get the weight 0.
    if (field.end()[0] == ';' && rest_.find(',') != rest_.npos) {
      lines_.refuse("write decimals with a point, not a comma");
    }
    return field;
  }

  const Lines& lines_;
  std::string_view rest_;
};

std::optional<Fields> next_entry(Lines& lines) {
  for (std::string_view line; lines.next(line);) {
    if (const Fields fields(lines, line); !fields.is_remark()) return fields;
  }
  return {};
}

[[noreturn]] void refuse_cut_off(const Lines& lines, std::uint64_t found, std::uint64_t promised) {
  lines.refuse("the file is cut off: it ends after " + std::to_string(found) + " of its " +
               std::to_string(promised) + " entries");
}

Edges read_matrix(Lines& lines, const std::string& banner) {
  std::string mark, object, format, field;
  std::istringstream(banner) >> mark >> object >> format >> field;
  const bool has_weights = field == "real" || field == "integer" || field == "double";
  if (object != "matrix" || format != "coordinate" || (!has_weights && field != "pattern")) {
    lines.refuse("a graph takes a coordinate matrix that is pattern, integer or real");
  }
  std::optional<Fields> sizes = next_entry(lines);
  if (!sizes) lines.refuse("the file is cut off before the matrix's size");
  const std::uint64_t rows = sizes->integer("the number of rows", 0, no_vertex);
  const std::uint64_t columns = sizes->integer("the number of columns", 0, no_vertex);
  const std::uint64_t entries = sizes->integer("the number of entries", 0, -1);
  if (rows != columns) {
    lines.refuse("the matrix is not square: " + std::to_string(rows) + " by " +
                 std::to_string(columns));
  }

  Edges edges(rows);
  for (std::uint64_t found = 0; found < entries; ++found) {
    std::optional<Fields> entry = next_entry(lines);
    if (!entry) refuse_cut_off(lines, found, entries);
    const Vertex row = entry->integer("the row", 1, rows) - 1;
    const Vertex column = entry->integer("the column", 1, rows) - 1;
    has_weights ? edges.add(row, column, entry->weight()) : edges.add(row, column);
    if (has_weights && !entry->is_remark()) lines.refuse("an entry has only three numbers");
  }
  if (next_entry(lines)) {
    lines.refuse("there are more than the " + std::to_string(entries) + " entries promised");
  }
  return edges;
}

template <class Visit>
void walk_edge_list(const std::string& path, Visit visit) {
  Lines lines(path);
  std::uint64_t found = 0, promised = 0;
  bool has_had_heading = false;
  for (std::string_view line; lines.next(line);) {
    Fields fields(lines, line);
    if (fields.is_remark()) {
      const std::size_t place = line.find("Edges:");
      if (place != line.npos) promised = std::atoll(std::string(line.substr(place + 6)).c_str());
    } else if (!found && !has_had_heading && (std::isalpha(line[0] & 127) || line[0] == '"')) {
      has_had_heading = true;
    } else {
      const Vertex a = fields.integer("the first vertex", 0, no_vertex - 1);
      const Vertex b = fields.integer("the second vertex", 0, no_vertex - 1);
      visit(a, b, fields);
      ++found;
    }
  }
  if (found < promised) refuse_cut_off(lines, found, promised);
  if (found == 0) lines.refuse("the file holds no edge");
}

// Twice, since the blocks are not known before the largest vertex is.
Edges read_edge_list(const std::string& path) {
  Vertex largest = 0;
  walk_edge_list(path, [&](Vertex a, Vertex b, Fields&) { largest = std::max({largest, a, b}); });
  Edges edges(largest + std::uint64_t{1});
  walk_edge_list(path, [&](Vertex a, Vertex b, Fields& rest) {
    rest.is_remark() ? edges.add(a, b) : edges.add(a, b, rest.weight());
  });
  return edges;
}

}  // namespace

Edges read_graph(const std::string& path) {
  Lines lines(path);
  std::string_view line;
  while (lines.next(line) && Fields(lines, line).is_empty()) {
  }
  std::string first(line);
  for (char& letter : first) letter = std::tolower(static_cast<unsigned char>(letter));
  return first.find("%matrixmarket") != first.npos ? read_matrix(lines, first)
                                                   : read_edge_list(path);
}

}  // namespace pgaswatch::matching
