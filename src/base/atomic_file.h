#pragma once

#include <string>
#include <string_view>

#include "base/function_ref.h"

namespace quod {

/// A file that appears whole or not at all. Every failure throws InputError.
class AtomicFile {
 public:
  explicit AtomicFile(const std::string& path);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  void write(std::string_view bytes);
  /// Flushes to the disk, and puts the file in place.
  void commit();

 private:
  /// Unless the draft has a name, tries names until `create` succeeds.
  void name_draft(FunctionRef<int(const char*)> create);
  [[noreturn]] void refuse_writing() const;

  std::string path_;
  std::string draft_;
  int descriptor_ = -1;
};

}  // namespace quod
