// What a picture of a game shows, and pictures as SVG.
#pragma once

#include <array>
#include <variant>
#include <vector>

#include "quod/answer.h"
#include "quod/table.h"

namespace quod {

/// Heap values, gathered into a bounded number of columns and rows.
struct HeapPlot {
  enum class Mark : std::uint8_t { None, Common, Rare };

  TableFigures figures;
  std::uint64_t heaps_in_column = 1;
  std::uint64_t values_in_row = 1;
  std::vector<std::vector<Mark>> columns;
};

struct PilePlot {
  std::array<std::string, 2> names;
  std::uint64_t last = 0;
  std::vector<std::array<std::uint64_t, 2>> losing;
  /// Only for a heat map: item [x][y] is that position's Sprague–Grundy value.
  std::vector<std::vector<std::uint64_t>> values;
};

struct ThermographPlot {
  struct Corner {
    double tax = 0;
    double stop = 0;
  };

  /// The printed value, and its exact mean and temperature.
  std::string value;
  std::string mean;
  std::string temperature;
  /// Left's and Right's, from tax 0 up to the mast.
  std::array<std::vector<Corner>, 2> walls;
};

struct Plot {
  std::string title;
  std::variant<HeapPlot, PilePlot, ThermographPlot> content;
};

struct PlotRequest {
  /// The last heap or pile. By default, enough to show the pattern.
  std::optional<std::uint64_t> last;
  /// For two piles: their values, and not just the losing positions.
  bool heat_map = false;
  /// An expression for a position or a game value, whose thermograph is wanted.
  std::optional<std::string> position;
};

std::string render_svg(const Plot& plot);
/// Nothing if the witness is only words.
std::optional<std::string> render_svg(const Witness& witness);

/// The file appears whole or not at all. Throws InputError.
void write_picture(const std::string& path, const std::string& svg);

}  // namespace quod
