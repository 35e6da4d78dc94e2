#include "tools/report/Snippet.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "frontend/basic/Format.h"

namespace inclint::report {
namespace {

struct Marker {
  const Place* place = nullptr;
  std::string message;
  bool primary = false;
};

bool samePosition(const Place& a, const Place& b) {
  return a.path == b.path && a.begin.line == b.begin.line && a.begin.column == b.begin.column;
}

/// The primary label first. A call is marked once, and not where a label already is.
std::vector<Marker> markersOf(const Diagnostic& diagnostic) {
  std::vector<Marker> markers{{&diagnostic.primary.place, diagnostic.primary.message, true}};
  for (const Annotation& label : diagnostic.labels)
    markers.push_back({&label.place, label.message});
  const auto addCall = [&](const Annotation& label) {
    const auto isThere = [&](const Marker& marker) { return samePosition(*marker.place, *label.call); };
    if (label.call && std::none_of(markers.begin(), markers.end(), isThere))
      markers.push_back({&*label.call, "expanded here"});
  };
  addCall(diagnostic.primary);
  std::for_each(diagnostic.labels.begin(), diagnostic.labels.end(), addCall);
  return markers;
}

class SnippetPainter {
 public:
  SnippetPainter(const Palette& palette, Ink ink, std::size_t gutter) : palette_(palette), ink_(ink), gutter_(gutter) {}

  /// Draws markers of one file. The first gives the position in the heading.
  void drawFile(std::vector<Marker> markers) {
    const Place& first = *markers.front().place;
    text_ += format("{:{}}{} {}:{}:{}\n", "", gutter_, palette_.paint(Ink::Blue, text_.empty() ? "-->" : ":::"),
                    printable(first.path), first.begin.line, first.begin.column);
    if (!first.excerpt)
      return;
    text_ += margin("") + "\n";
    std::stable_sort(markers.begin(), markers.end(), [](const Marker& a, const Marker& b) {
      return std::tie(a.place->begin.line, a.place->begin.column) <
             std::tie(b.place->begin.line, b.place->begin.column);
    });
    lastLine_ = 0;
    for (const Marker& marker : markers) {
      if (marker.place->excerpt)
        drawMarker(marker);
    }
  }

  std::string take() { return std::move(text_); }

 private:
  std::string margin(const std::string& number) const {
    return palette_.paint(Ink::Blue, format("{:>{}} |", number, gutter_));
  }

  void drawMarker(const Marker& marker) {
    const Excerpt& excerpt = *marker.place->excerpt;
    const std::uint32_t line = marker.place->begin.line;
    if (lastLine_ != 0 && line > lastLine_ + 1)
      text_ += palette_.paint(Ink::Blue, "...") + "\n";
    std::string quoted = printable(excerpt.before + excerpt.marked + excerpt.after);
    if (line != lastLine_ || quoted != lastQuoted_)
      text_ += format("{} {}\n", margin(std::to_string(line)), quoted);
    lastLine_ = line;
    lastQuoted_ = std::move(quoted);

    std::string underline(std::max<std::size_t>(displayWidth(excerpt.marked), 1), marker.primary ? '^' : '-');
    if (!marker.message.empty())
      underline += " " + printable(marker.message);
    text_ += format("{} {:{}}{}\n", margin(""), "", displayWidth(excerpt.before),
                    palette_.paint(marker.primary ? ink_ : Ink::Blue, underline));
  }

  const Palette& palette_;
  Ink ink_;
  std::size_t gutter_;
  std::string text_;
  std::uint32_t lastLine_ = 0;
  std::string lastQuoted_;
};

}  // namespace

Snippet drawSnippet(const Diagnostic& diagnostic, const Palette& palette, Ink ink) {
  std::vector<Marker> markers = markersOf(diagnostic);
  std::size_t gutter = 0;
  for (const Marker& marker : markers)
    gutter = std::max(gutter, std::to_string(marker.place->begin.line).size());

  SnippetPainter painter(palette, ink, gutter);
  for (auto first = markers.begin(); first != markers.end();) {
    const std::string& path = first->place->path;
    const auto last =
        std::stable_partition(first, markers.end(), [&](const Marker& marker) { return marker.place->path == path; });
    painter.drawFile({first, last});
    first = last;
  }
  return {painter.take(), gutter};
}

}  // namespace inclint::report
